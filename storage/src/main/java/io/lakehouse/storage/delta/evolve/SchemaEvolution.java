package io.lakehouse.storage.delta.evolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.delta.schema.ColumnDefaults;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.TypeNames;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.write.RequiredFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Changes the columns of a draft, within what its protocol and column mapping allow. */
final class SchemaEvolution {
    private static final Pattern UNSTORABLE_NAME = Pattern.compile("[ ,;{}()\n\t=]");

    private final Draft draft;
    private final DeltaSchema before;

    SchemaEvolution(Draft draft) {
        this.draft = draft;
        this.before = draft.definition().schema();
    }

    /** Gives a table with no columns these. */
    void define(Schema columns) {
        store(columns.withFreshIds(), Map.of(), draft.metadata());
    }

    void setMapping(String mode) {
        String current = before.isMapped() ? draft.definition().get(Property.COLUMN_MAPPING) : "none";
        if (mode.equals(current)) {
            return;
        }
        if (before.isMapped() || (mode.equals("id") && before.columns().size() > 0)) {
            throw draft.refusal("the column mapping mode cannot be changed from '" + current + "' to '" + mode + "'");
        }
        // Existing files keep the names that the columns have now.
        Map<Integer, ObjectNode> annotations = new HashMap<>();
        long lastId = draft.definition().get(Property.MAX_COLUMN_ID);
        for (Field field : before.allFields()) {
            ObjectNode known = before.annotations().get(field.id());
            if (known != null) {
                lastId++;
                annotations.put(
                        field.id(),
                        known.deepCopy()
                                .put(DeltaSchema.COLUMN_ID, lastId)
                                .put(DeltaSchema.PHYSICAL_NAME, field.name()));
            }
        }
        draft.setProperty(Property.COLUMN_MAPPING.name(), null);
        draft.support(Feature.COLUMN_MAPPING);
        TableMetadata mapped =
                draft.metadata().withSchema(new DeltaSchema(before.columns(), annotations, true).toJson());
        draft.set(Draft.withProperty(
                Draft.withProperty(mapped, Property.MAX_COLUMN_ID.name(), lastId),
                Property.COLUMN_MAPPING.name(),
                mode));
    }

    void apply(TableChange.ColumnChange change) {
        AtomicInteger lastId = new AtomicInteger(
                before.allFields().stream().mapToInt(Field::id).max().orElse(0));
        Schema after = SchemaChanges.apply(before.columns(), change, lastId::incrementAndGet);
        Map<Integer, ObjectNode> annotations = new HashMap<>(before.annotations());
        if (change instanceof TableChange.DropColumn drop) {
            if (draft.definition().partitionColumns().contains(resolve(drop.path()))) {
                throw draft.refusal("the partition column '" + drop.path().get(0) + "' cannot be dropped");
            }
            if (draft.definition().protocol().supports(Feature.CLUSTERING)) {
                throw draft.refusal("columns of a clustered table cannot be dropped");
            }
            checkMayLoseName("dropping a column", drop.path());
        } else if (change instanceof TableChange.RenameColumn rename) {
            checkMayLoseName("renaming a column", rename.path());
        } else if (change instanceof TableChange.SetColumnType set) {
            recordWidening(resolve(set.path()), set.type(), annotations);
        } else if (change instanceof TableChange.AddColumn add) {
            checkNoDefault(add.field());
        } else if (change instanceof TableChange.SetColumnDefault set) {
            annotations.computeIfPresent(
                    resolve(set.path()).id(), (id, noted) -> noted.deepCopy().without(ColumnDefaults.ANNOTATION));
        } else if (change instanceof TableChange.SetColumnNullable set && !set.nullable()) {
            checkNoNulls(resolve(set.path()));
        }
        List<String> partitionColumns = draft.definition().partitionColumns().stream()
                .map(column -> after.findById(column.id()).orElseThrow().name())
                .toList();
        store(after, annotations, draft.metadata().withPartitionColumns(partitionColumns));
    }

    /** Notes that some files store a field with a narrower type. */
    void noteStoredType(Field field, DataType stored) {
        Map<Integer, ObjectNode> annotations = new HashMap<>(before.annotations());
        recordWidening(field.withType(stored), field.type(), annotations);
        draft.set(draft.metadata()
                .withSchema(new DeltaSchema(before.columns(), annotations, before.isMapped()).toJson()));
    }

    /** Whether a table without column mapping can have a field of this name. */
    static boolean isStorable(String name) {
        return !UNSTORABLE_NAME.matcher(name).find();
    }

    private Field resolve(List<String> path) {
        return SchemaChanges.resolve(before.columns(), path);
    }

    private void checkMayLoseName(String action, List<String> path) {
        if (!before.isMapped()) {
            throw draft.needs(action, Property.COLUMN_MAPPING, "name");
        }
        Field field = resolve(path);
        checkUnmentioned(field);
        String listed = draft.definition().get(Property.STATISTICS_COLUMNS);
        if (listed.toLowerCase(Locale.ROOT).contains(field.name().toLowerCase(Locale.ROOT))) {
            throw draft.refusal("'" + field.name() + "' may be listed in " + Property.STATISTICS_COLUMNS.name());
        }
    }

    private void checkUnmentioned(Field field) {
        draft.definition().rules().findMention(field.name()).ifPresent(sql -> {
            throw draft.refusal("'" + field.name() + "' is used by the constraint or generated column (" + sql + ")");
        });
    }

    /**
     * The change is noted on the nearest field that has annotations, with the path through arrays and maps below it.
     */
    private void recordWidening(Field field, DataType type, Map<Integer, ObjectNode> annotations) {
        if (field.type().plain().equals(type.plain()) || field.type().kind() == TypeKind.NULL) {
            return;
        }
        if (!draft.definition().get(Property.TYPE_WIDENING)) {
            throw draft.needs("changing a column's type", Property.TYPE_WIDENING, "true");
        }
        if (draft.definition().partitionColumns().contains(field)) {
            throw draft.refusal("the type of the partition column '" + field.name() + "' cannot be changed");
        }
        checkUnmentioned(field);
        List<Field> path = before.columns().pathTo(field.id());
        int owner = path.size() - 1;
        while (!annotations.containsKey(path.get(owner).id())) {
            owner--;
        }
        ObjectNode noted = requireNonNull(annotations.get(path.get(owner).id())).deepCopy();
        ObjectNode change = noted.withArrayProperty(DeltaSchema.TYPE_CHANGES)
                .addObject()
                .put("fromType", TypeNames.of(field.type()))
                .put("toType", TypeNames.of(type));
        if (owner < path.size() - 1) {
            change.put(
                    "fieldPath", path.stream().skip(owner + 1L).map(Field::name).collect(joining(".")));
        }
        annotations.put(path.get(owner).id(), noted);
    }

    private void checkNoNulls(Field field) {
        if (!field.nullable()) {
            return;
        }
        List<Field> path = before.columns().pathTo(field.id());
        Schema required = SchemaChanges.apply(
                Schema.of(path.get(0)),
                new TableChange.SetColumnNullable(path.stream().map(Field::name).toList(), false),
                () -> Field.NO_ID);
        try (BatchReader rows = Scan.read(new ScanRequest(draft.snapshot(), List.of(path.get(0)), Filter.TRUE))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                RequiredFields.check(draft.table().name(), required, batch);
            }
        }
    }

    private void store(Schema columns, Map<Integer, ObjectNode> known, TableMetadata metadata) {
        List<Field> fields = new DeltaSchema(columns, known, false).allFields();
        fields.stream()
                .filter(field -> !before.columns().findById(field.id()).equals(Optional.of(field)))
                .forEach(this::admit);
        List<Field> members = new ArrayList<>(columns.fields());
        fields.stream()
                .filter(field -> field.type().kind() == TypeKind.STRUCT)
                .forEach(struct -> members.addAll(struct.type().children()));
        Map<Integer, ObjectNode> annotations = new HashMap<>(known);
        long lastId = draft.definition().get(Property.MAX_COLUMN_ID);
        for (ObjectNode noted : known.values()) {
            lastId = Math.max(lastId, noted.path(DeltaSchema.COLUMN_ID).asLong());
        }
        for (Field member : members) {
            if (before.isMapped() && !annotations.containsKey(member.id())) {
                lastId++;
                annotations.put(
                        member.id(),
                        Json.object()
                                .put(DeltaSchema.COLUMN_ID, lastId)
                                .put(
                                        DeltaSchema.PHYSICAL_NAME,
                                        "col-" + draft.table().environment().randomUuid()));
            }
        }
        for (Field field : fields) {
            Object value = field.writeDefault();
            if (value != null) {
                annotations.put(
                        field.id(),
                        annotations
                                .getOrDefault(field.id(), Json.object())
                                .deepCopy()
                                .put(ColumnDefaults.ANNOTATION, spellDefault(columns, field, value)));
            }
        }
        TableMetadata changed = metadata.withSchema(new DeltaSchema(columns, annotations, before.isMapped()).toJson());
        draft.set(before.isMapped() ? Draft.withProperty(changed, Property.MAX_COLUMN_ID.name(), lastId) : changed);
    }

    private void checkNoDefault(Field added) {
        if (Schema.of(added).allFields().stream().anyMatch(field -> field.initialDefault() != null)) {
            throw draft.refusal("a DEFAULT (allowColumnDefaults) cannot apply to existing rows; add '" + added.name()
                    + "' without one, and then SET DEFAULT");
        }
    }

    private String spellDefault(Schema columns, Field field, Object value) {
        if (!draft.definition().protocol().supports(Feature.COLUMN_DEFAULTS)) {
            throw draft.refusal("the DEFAULT of '" + field.name()
                    + "' needs the table property 'delta.feature.allowColumnDefaults' = 'supported'");
        }
        return ColumnDefaults.write(field.type(), value)
                .filter(sparkSql -> columns.fields().contains(field))
                .orElseThrow(() -> draft.refusal("'" + field.name() + "' cannot have this DEFAULT: only a whole column"
                        + " can, and only a boolean, an integer, a decimal, a finite double, a date, or a string with"
                        + " no quote or backslash"));
    }

    /** Checks a new or changed field. Declaring a type is taken as asking for its feature. */
    private void admit(Field field) {
        TypeKind kind = field.type().kind();
        if (kind == TypeKind.NULL) {
            throw draft.refusal("'" + field.name() + "' needs a type");
        }
        if (!before.isMapped() && !isStorable(field.name())) {
            throw draft.refusal("the name '" + field.name() + "' needs the table property '"
                    + Property.COLUMN_MAPPING.name() + "' = 'name'");
        }
        if (!field.nullable()) {
            draft.support(Feature.INVARIANTS);
        }
        if (kind == TypeKind.TIMESTAMP) {
            draft.support(Feature.TIMESTAMP_NTZ);
        } else if (kind == TypeKind.VARIANT) {
            draft.support(Feature.VARIANT_TYPE);
        }
    }
}
