package io.lakehouse.storage.delta.evolve;

import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.type.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sets and unsets table properties, and makes the protocol support what they turn on. */
final class PropertyChanges {
    private static final String RESERVED_PREFIX = "delta.";
    private static final String FEATURE_PREFIX = "delta.feature.";
    private static final Property<Long> READER_VERSION = Property.number("delta.minReaderVersion", 1, 1);
    private static final Property<Long> WRITER_VERSION = Property.number("delta.minWriterVersion", 1, 1);

    private final Draft draft;

    PropertyChanges(Draft draft) {
        this.draft = draft;
    }

    /** What can be set. A constraint that we cannot enforce stays too, so that no copy is made without it. */
    static Map<String, String> declared(Definition definition) {
        Map<String, String> declared = new LinkedHashMap<>(definition.properties());
        declared.keySet().removeIf(name -> isReserved(name) && !isSettable(name) && !isConstraint(name));
        for (Constraint constraint : definition.rules().constraints()) {
            if (constraint instanceof Constraint.Check check) {
                declared.keySet().removeIf((Property.CONSTRAINT_PREFIX + check.name())::equalsIgnoreCase);
            }
        }
        if (definition.protocol().supports(Feature.COLUMN_DEFAULTS)) {
            declared.put(FEATURE_PREFIX + Feature.COLUMN_DEFAULTS.label(), "supported");
        }
        return declared;
    }

    private static boolean isSettable(String name) {
        return Property.SETTABLE.stream().anyMatch(property -> property.name().equalsIgnoreCase(name));
    }

    private static boolean isConstraint(String name) {
        return name.toLowerCase(Locale.ROOT).startsWith(Property.CONSTRAINT_PREFIX);
    }

    void set(Map<String, String> properties) {
        properties.forEach(this::set);
        supportEnabledFeatures();
        if (properties.containsKey(READER_VERSION.name()) || properties.containsKey(WRITER_VERSION.name())) {
            draft.set(draft.definition()
                    .protocol()
                    .atLeast(version(READER_VERSION, properties), version(WRITER_VERSION, properties)));
        }
        // Last, so that a protocol that lists its features does not gain the ones that writer version 5 implies.
        properties.forEach((name, value) -> {
            if (name.equalsIgnoreCase(Property.COLUMN_MAPPING.name())) {
                new SchemaEvolution(draft)
                        .setMapping(Property.COLUMN_MAPPING.of(Map.of(Property.COLUMN_MAPPING.name(), value)));
            }
        });
    }

    void unset(List<String> names) {
        for (String name : names) {
            String stored = isReserved(name) ? settable(name).name() : name;
            if (stored.equals(Property.COLUMN_MAPPING.name())) {
                new SchemaEvolution(draft).setMapping("none");
            }
            draft.setProperty(stored, null);
        }
        supportEnabledFeatures();
    }

    private static int version(Property<Long> property, Map<String, String> properties) {
        return (int) Math.min(Integer.MAX_VALUE, property.of(properties));
    }

    private void set(String name, String value) {
        if (name.startsWith(FEATURE_PREFIX)) {
            requestFeature(name.substring(FEATURE_PREFIX.length()), value);
        } else if (!isReserved(name)) {
            draft.setProperty(name, value);
        } else if (!name.equals(READER_VERSION.name()) && !name.equals(WRITER_VERSION.name())) {
            Property<?> property = settable(name);
            property.of(Map.of(property.name(), value));
            if (!property.equals(Property.COLUMN_MAPPING)) {
                draft.setProperty(property.name(), value);
            }
        }
    }

    private void requestFeature(String name, String value) {
        Feature feature =
                Feature.named(name).orElseThrow(() -> draft.refusal("the feature '" + name + "' is not supported"));
        if (!value.equals("supported")) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "The table property '" + FEATURE_PREFIX + name + "' can only be 'supported'");
        }
        support(feature);
    }

    private void support(Feature feature) {
        if (feature == Feature.ROW_TRACKING || feature == Feature.CLUSTERING) {
            draft.support(Feature.DOMAIN_METADATA);
        }
        if (feature == Feature.VARIANT_SHREDDING) {
            draft.support(Feature.VARIANT_TYPE);
        }
        draft.support(feature);
    }

    private void supportEnabledFeatures() {
        supportIf(Property.DELETION_VECTORS, Feature.DELETION_VECTORS);
        supportIf(Property.TYPE_WIDENING, Feature.TYPE_WIDENING);
        supportIf(Property.COMMIT_TIMESTAMPS, Feature.IN_COMMIT_TIMESTAMP);
        supportIf(Property.ROW_TRACKING, Feature.ROW_TRACKING);
        if (draft.definition().get(Property.CHECKPOINT_POLICY).equals("v2")) {
            support(Feature.V2_CHECKPOINT);
        }
        supportIf(Property.APPEND_ONLY, Feature.APPEND_ONLY);
        supportIf(Property.CHANGE_DATA_FEED, Feature.CHANGE_DATA_FEED);
        if (!draft.definition().hasCommitTimestamps()) {
            draft.setProperty(Property.TIMESTAMPS_SINCE_VERSION.name(), null);
            draft.setProperty(Property.TIMESTAMPS_SINCE_TIME.name(), null);
        }
        if (draft.definition().tracksRows()) {
            if (draft.definition().get(Property.ROW_TRACKING_SUSPENDED)) {
                throw draft.refusal("row tracking is suspended");
            }
            nameColumn(Property.ROW_ID_COLUMN, "_row-id-col-");
            nameColumn(Property.ROW_VERSION_COLUMN, "_row-commit-version-col-");
        }
    }

    private void supportIf(Property<Boolean> enabled, Feature feature) {
        if (draft.definition().get(enabled)) {
            support(feature);
        }
    }

    private void nameColumn(Property<String> property, String prefix) {
        if (draft.definition().get(property).isEmpty()) {
            draft.setProperty(
                    property.name(), prefix + draft.table().environment().randomUuid());
        }
    }

    private static boolean isReserved(String name) {
        return name.toLowerCase(Locale.ROOT).startsWith(RESERVED_PREFIX);
    }

    private static Property<?> settable(String name) {
        List<String> names = Property.SETTABLE.stream().map(Property::name).toList();
        int index = Names.indexOf(names, name);
        if (index < 0) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "The Delta property '" + name + "' is unknown or cannot be changed."
                            + Suggestions.didYouMean(name, names));
        }
        return Property.SETTABLE.get(index);
    }
}
