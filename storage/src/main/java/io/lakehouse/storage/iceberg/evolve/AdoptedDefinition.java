package io.lakehouse.storage.iceberg.evolve;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.adoption.StoredColumns;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.schema.NameMapping;
import io.lakehouse.storage.iceberg.schema.StoredTypes;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Defines a table so that it reads existing files. A column takes the field id that the files store, and files that
 * store none are read through a name mapping.
 */
final class AdoptedDefinition {
    /** These would make a clone write into its source's directory, or say something of the source alone. */
    private static final Set<String> NOT_INHERITED = Set.of(
            TableProperties.DATA_PATH,
            TableProperties.METADATA_PATH,
            "write.object-storage.path",
            "write.folder-storage.path",
            TableProperties.COMMENT,
            TableProperties.GARBAGE_COLLECTION.key(),
            TableProperties.CLONED_FROM,
            NameMapping.PROPERTY);

    private final Draft draft;
    private final Adoption adoption;
    private final Optional<IcebergSnapshot> icebergSource;

    AdoptedDefinition(Draft draft, Adoption adoption) {
        this.draft = draft;
        this.adoption = adoption;
        icebergSource = icebergSource(adoption);
    }

    private static Optional<IcebergSnapshot> icebergSource(Adoption adoption) {
        return adoption.source() instanceof IcebergSnapshot source ? Optional.of(source) : Optional.empty();
    }

    /** That of the source, if it has one. */
    static Optional<Integer> formatVersion(Adoption adoption) {
        return icebergSource(adoption).map(source -> source.table().metadata().formatVersion());
    }

    void inheritProperties() {
        Map<String, String> inherited = new LinkedHashMap<>();
        icebergSource.ifPresent(
                source -> inherited.putAll(source.table().metadata().properties()));
        inherited.keySet().removeAll(NOT_INHERITED);
        if (draft.metadata().formatVersion() == 1) {
            inherited.values().removeIf(TableProperties.MERGE_ON_READ::equalsIgnoreCase);
        }
        // Other engines delete every file that an expired snapshot names, wherever it lies, unless this is off.
        if (adoption.kind() == Adoption.Kind.CLONE && !TableProperties.sharesOwnFiles(draft.metadata())) {
            inherited.put(TableProperties.GARBAGE_COLLECTION.key(), "false");
            inherited.put(TableProperties.CLONED_FROM, adoption.source().name());
        }
        new PropertyChanges(draft).set(inherited);
    }

    void define() {
        if (adoption.hasDeletes()) {
            draft.requireVersion(2, "Keeping deleted rows hidden");
        }
        if (icebergSource.isEmpty()) {
            checkTypes();
            adoption.checkStoredTypes();
            checkIdsAreComplete();
        }
        TableSchema schema = icebergSource
                .map(IcebergSnapshot::tableSchema)
                .orElseGet(() -> StoredTypes.of(TableSchema.of(0, numberedColumns())));
        Map<Integer, List<String>> names = storedNames(schema);
        checkFitsHistory(schema, names);
        Optional<Field> misread = adoption.firstMisread(schema.columns(), FieldMatching.byId(names));
        if (misread.isPresent()) {
            throw adoption.kind()
                    .refusal("its files do not agree on the field id of '"
                            + misread.get().name() + "'");
        }
        reserveStoredIds(schema);
        if (formatVersion(adoption).equals(Optional.of(draft.metadata().formatVersion()))) {
            new SchemaEvolution(draft).use(schema);
        } else {
            new SchemaEvolution(draft).adopt(schema);
        }
        if (!names.isEmpty()) {
            new PropertyChanges(draft).set(Map.of(NameMapping.PROPERTY, NameMapping.of(schema.columns(), names)));
        }
    }

    /** The partitionings that files have, other than that of the table. */
    List<List<PartitionField>> earlierPartitionings() {
        return adoption.files().stream()
                .<List<PartitionField>>map(file -> List.copyOf(file.partition().keySet()))
                .distinct()
                .filter(fields -> !fields.equals(adoption.source().partitioning()))
                .toList();
    }

    private void checkTypes() {
        for (Field field : adoption.columns().allFields()) {
            if (field.type().kind().isInterval()) {
                throw adoption.typeRefusal(field);
            }
        }
    }

    /** Apache's reader uses no name mapping on a file that has any id, and reads a field without one as null. */
    private void checkIdsAreComplete() {
        for (StoredColumns stored : adoption.storedColumns()) {
            for (Field column : adoption.columns().fields()) {
                boolean lacksId = Schema.of(column).allFields().stream()
                        .flatMap(field -> stored.holderOf(field).stream())
                        .anyMatch(holder -> holder.id() == Field.NO_ID);
                if (lacksId && stored.hasIds()) {
                    throw adoption.kind()
                            .refusal("its files have field ids, but not for every part of '" + column.name()
                                    + "', and Iceberg's readers need all or none");
                }
            }
        }
    }

    private Schema numberedColumns() {
        Map<String, Integer> present = new HashMap<>();
        if (!draft.definitions().schemas().isEmpty()) {
            TableSchema replaced = draft.metadata().schema();
            replaced.allFields().forEach(field -> present.put(replaced.qualifiedName(field.id()), field.id()));
        }
        TableSchema source = TableSchema.of(0, adoption.columns());
        int highestStored = adoption.highestStoredId();
        AtomicInteger lastId =
                new AtomicInteger(Math.max(highestStored, draft.definitions().lastColumnId()));
        Map<Integer, Integer> ids = new HashMap<>();
        for (Field field : adoption.columns().allFields()) {
            Optional<Integer> kept = Optional.ofNullable(present.get(source.qualifiedName(field.id())))
                    .filter(id -> id > highestStored);
            ids.put(field.id(), adoption.storedId(field).or(() -> kept).orElseGet(lastId::incrementAndGet));
        }
        if (Set.copyOf(ids.values()).size() < ids.size()) {
            throw adoption.kind().refusal("its files store different columns under one field id");
        }
        return adoption.columns().mapFields(field -> field.withId(requireNonNull(ids.get(field.id()))));
    }

    /** By field id, the names under which files without ids store it, and those that a replaced table knows. */
    private Map<Integer, List<String>> storedNames(TableSchema schema) {
        Map<Integer, List<String>> names =
                new HashMap<>(NameMapping.namesById(draft.metadata().properties()));
        Map<Integer, Field> counterparts = adoption.counterparts(schema.columns());
        for (Field field : adoption.columns().allFields()) {
            int id = requireNonNull(counterparts.get(field.id())).id();
            Stream<String> stored = adoption.holdersOf(field)
                    .filter(holder -> holder.id() == Field.NO_ID)
                    .map(Field::name);
            List<String> all = Stream.concat(names.getOrDefault(id, List.of()).stream(), stored)
                    .distinct()
                    .toList();
            if (!all.isEmpty()) {
                names.put(id, all);
            }
        }
        return names;
    }

    /** A replaced table keeps its snapshots, so no id may change its meaning, and no mapped name may be lost. */
    private void checkFitsHistory(TableSchema schema, Map<Integer, List<String>> names) {
        boolean losesNames = names.keySet().stream()
                .anyMatch(id -> schema.columns().findById(id).isEmpty());
        boolean reusesId = schema.allFields()
                .anyMatch(field -> !draft.definitions().schemas().isEmpty()
                        && draft
                                .definitions()
                                .schemaWith(field.id(), draft.metadata().schema())
                                .stream()
                                .flatMap(earlier -> earlier.columns().findById(field.id()).stream())
                                .anyMatch(earlier -> !isSameColumn(earlier, field)));
        if (losesNames || reusesId) {
            throw Adoption.refusal("the history of " + draft.table().name()
                    + " has other columns under the same field ids. Drop that table first");
        }
    }

    private static boolean isSameColumn(Field earlier, Field later) {
        DataType from = earlier.type();
        DataType to = later.type();
        return earlier.name().equals(later.name())
                && (from.kind().isNested()
                        ? from.kind() == to.kind()
                        : from.equals(to) || SchemaChanges.isWidening(from, to));
    }

    /** The last column id rises only with a schema, so one that no snapshot uses stands for the dropped columns. */
    private void reserveStoredIds(TableSchema schema) {
        int highest = adoption.highestStoredId();
        if (highest > Math.max(schema.highestFieldId(), draft.definitions().lastColumnId())) {
            Field placeholder = Field.of(highest, "dropped_column_" + highest, DataType.INTEGER);
            new SchemaEvolution(draft).use(TableSchema.of(0, Schema.of(placeholder)));
        }
    }
}
