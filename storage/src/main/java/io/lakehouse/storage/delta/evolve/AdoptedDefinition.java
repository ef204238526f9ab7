package io.lakehouse.storage.delta.evolve;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.adoption.AdoptedFile;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.adoption.StoredColumns;
import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.JsonLines;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.delta.schema.ColumnDefaults;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.TypeNames;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Defines a table so that it reads existing files, with the least column mapping that finds every column in them. */
final class AdoptedDefinition {
    private static final String UNMAPPED = "none";

    private final TableState table;
    private final TableDefinition wanted;
    private final Adoption adoption;

    AdoptedDefinition(TableState table, TableDefinition wanted, Adoption adoption) {
        this.table = table;
        this.wanted = wanted;
        this.adoption = adoption;
    }

    Definition define() {
        Draft draft = adoption.source() instanceof DeltaSnapshot source ? copy(source.definition()) : translate();
        if (adoption.hasDeletes()) {
            draft.support(Feature.DELETION_VECTORS);
        }
        return draft.definition();
    }

    /** Keeps all that a Delta source says of its columns, even constraints that only other engines can enforce. */
    private Draft copy(Definition source) {
        Draft draft = new Draft(table);
        Set<String> features = source.protocol().features();
        boolean keepsProtocol = !table.state().exists()
                && !source.protocol().supports(Feature.CLUSTERING)
                && features.stream().allMatch(name -> Feature.named(name).isPresent());
        if (keepsProtocol) {
            draft.set(source.protocol());
        }
        features.stream()
                .flatMap(name -> Feature.named(name).stream())
                .filter(feature -> feature != Feature.CLUSTERING)
                .forEach(draft::support);

        Map<String, String> properties = new LinkedHashMap<>(source.properties());
        properties.keySet().removeIf(name -> !isInherited(name));
        for (Property<?> own : List.of(Property.TIMESTAMPS_SINCE_VERSION, Property.TIMESTAMPS_SINCE_TIME)) {
            Optional.ofNullable(table.definition().properties().get(own.name()))
                    .ifPresent(value -> properties.put(own.name(), value));
        }
        draft.set(draft.metadata()
                .withSchema(JsonLines.parseEmbedded(source.metadata().schemaString()))
                .withPartitionColumns(source.metadata().partitionColumns())
                .withProperties(properties)
                .withDescription(wanted.comment().orElse(null)));
        if (draft.definition().schema().isMapped()) {
            raiseLastColumnId(draft, table.definition().get(Property.MAX_COLUMN_ID));
        }
        new PropertyChanges(draft).set(wanted.properties());
        return draft;
    }

    /**
     * The rest describes the source's own log. Row ids start afresh, since the columns that store them get new names.
     */
    private static boolean isInherited(String name) {
        return !name.startsWith("delta.")
                || name.startsWith(Property.CONSTRAINT_PREFIX)
                || Stream.concat(
                                Property.SETTABLE.stream(),
                                Stream.of(Property.MAX_COLUMN_ID, Property.STATISTICS_COLUMNS))
                        .anyMatch(property -> property.name().equals(name));
    }

    private Draft translate() {
        // Types come first, since they stand in the way of a plain copy too.
        adoption.columns().allFields().forEach(this::checkType);
        adoption.columns().allFields().forEach(this::checkDefault);
        adoption.files().forEach(this::checkFormat);
        adoption.checkStoredTypes();
        TableDefinition partitioned = wanted.withPartitioning(new AdoptedPartitioning(adoption).choose());
        String misread = "";
        for (String mode : mappingModes()) {
            Draft draft = TableEvolution.draft(table, partitioned.withDefaultProperties(neededProperties(mode)));
            if (!mode.equals(UNMAPPED)) {
                mapToStoredFields(draft);
            }
            DeltaSnapshot defined = draft.snapshot();
            Optional<Field> field = adoption.firstMisread(defined.schema(), defined.fieldMatching());
            if (field.isEmpty() && (!mode.equals("id") || hasIdsEverywhere())) {
                noteWidenings(draft);
                return draft;
            }
            misread = field.map(Field::name).orElse(misread);
        }
        throw adoption.kind()
                .refusal("no mode of column mapping that the table may have finds '" + misread
                        + "' in all its files, by name or by id");
    }

    private boolean hasIdsEverywhere() {
        return adoption.storedColumns().stream().allMatch(StoredColumns::hasIds);
    }

    private List<String> mappingModes() {
        if (table.definition().schema().isMapped()) {
            return List.of(table.definition().get(Property.COLUMN_MAPPING));
        }
        if (wanted.properties().containsKey(Property.COLUMN_MAPPING.name())) {
            return List.of(Property.COLUMN_MAPPING.of(wanted.properties()));
        }
        // Other readers of an unmapped table may mind the case of a name.
        boolean keepsNames = !adoption.storesDroppedFields()
                && adoption.columns().allFields().stream()
                        .allMatch(field -> SchemaEvolution.isStorable(field.name())
                                && adoption.holdersOf(field)
                                        .allMatch(holder -> holder.name().equals(field.name())));
        return keepsNames ? List.of(UNMAPPED, "name", "id") : List.of("name", "id");
    }

    private Map<String, String> neededProperties(String mode) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (!mode.equals(UNMAPPED)) {
            properties.put(Property.COLUMN_MAPPING.name(), mode);
        }
        if (adoption.hasDeletes()) {
            properties.put(Property.DELETION_VECTORS.name(), "true");
        }
        if (adoption.columns().allFields().stream().anyMatch(field -> field.writeDefault() != null)) {
            properties.put("delta.feature.allowColumnDefaults", "supported");
        }
        if (adoption.columns().allFields().stream()
                .anyMatch(field -> !narrowerTypes(field).isEmpty())) {
            properties.put(Property.TYPE_WIDENING.name(), "true");
        }
        return properties;
    }

    private void checkType(Field field) {
        DataType type = field.type();
        if (!type.kind().isNested() && !TypeNames.isStorable(type)) {
            throw adoption.typeRefusal(field);
        }
    }

    private void checkDefault(Field field) {
        Object byDefault = field.writeDefault();
        if (byDefault != null
                && !(adoption.columns().fields().contains(field)
                        && ColumnDefaults.write(field.type(), byDefault).isPresent())) {
            throw adoption.kind().refusal("Delta cannot keep the DEFAULT of '" + field.name() + "'");
        }
        if (field.initialDefault() != null && adoption.files().stream().anyMatch(file -> file.lacks(field))) {
            throw adoption.kind()
                    .refusal("Delta cannot give the DEFAULT of '" + field.name() + "' to the rows that predate it");
        }
    }

    private void checkFormat(AdoptedFile file) {
        FileFormat format = file.origin().format();
        if (format != FileFormat.PARQUET) {
            throw adoption.kind().refusal("Delta has only Parquet files, and " + file.location() + " is " + format);
        }
    }

    /** A field that no file stores keeps the fresh physical name that it was given. */
    private void mapToStoredFields(Draft draft) {
        DeltaSchema schema = draft.definition().schema();
        Map<Integer, Field> counterparts = adoption.counterparts(schema.columns());
        int lastId = Math.toIntExact(
                Math.max(adoption.highestStoredId(), table.definition().get(Property.MAX_COLUMN_ID)));
        Set<Integer> ids = new HashSet<>();
        boolean byName = draft.definition().get(Property.COLUMN_MAPPING).equals("name");
        DeltaSchema mapped = schema;
        for (Field field : adoption.columns().allFields()) {
            Field own = requireNonNull(counterparts.get(field.id()));
            if (schema.annotations().containsKey(own.id())) {
                Optional<Integer> stored = adoption.storedId(field);
                int id = stored.isPresent() && ids.add(stored.get()) ? stored.get() : ++lastId;
                ObjectNode annotation = Json.object().put(DeltaSchema.COLUMN_ID, id);
                adoption.holdersOf(field)
                        .findFirst()
                        .filter(holder -> byName)
                        .ifPresent(holder -> annotation.put(DeltaSchema.PHYSICAL_NAME, holder.name()));
                mapped = mapped.annotated(own, annotation);
            }
        }
        draft.set(draft.metadata().withSchema(mapped.toJson()));
        raiseLastColumnId(draft, lastId);
    }

    private static void raiseLastColumnId(Draft draft, long id) {
        draft.setProperty(
                Property.MAX_COLUMN_ID.name(), Math.max(id, draft.definition().get(Property.MAX_COLUMN_ID)));
    }

    private void noteWidenings(Draft draft) {
        Map<Integer, Field> counterparts =
                adoption.counterparts(draft.definition().schema().columns());
        for (Field field : adoption.columns().allFields()) {
            for (DataType stored : narrowerTypes(field)) {
                new SchemaEvolution(draft).noteStoredType(requireNonNull(counterparts.get(field.id())), stored);
            }
        }
    }

    /** Parquet stores all integers of up to 32 bits alike. */
    private List<DataType> narrowerTypes(Field field) {
        DataType type = field.type();
        return adoption.holdersOf(field)
                .map(Field::type)
                .filter(stored -> stored.kind() != TypeKind.NULL && !stored.equals(type))
                .filter(stored -> type.layout() != Layout.INT && SchemaChanges.isWidening(stored, type))
                .distinct()
                .toList();
    }
}
