package io.lakehouse.storage.iceberg.evolve;

import static java.util.stream.Collectors.toMap;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.scan.Versions;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.iceberg.schema.StoredTypes;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes of columns, within the limits that Iceberg adds to those of {@link SchemaChanges}. */
final class SchemaEvolution {
    private static final Set<String> RESERVED_NAMES = Set.of(
            HiddenColumns.FILE.name(),
            HiddenColumns.POSITION.name(),
            ReservedFields.ROW_ID.name(),
            ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER.name());

    private final Draft draft;

    SchemaEvolution(Draft draft) {
        this.draft = draft;
    }

    /** Gives a new or replaced table its columns. They keep their ids only if they are the very same columns. */
    void define(Schema declared) {
        Schema columns = new Schema(declared.fields().stream()
                .map(SchemaEvolution::withoutInitialDefaults)
                .toList());
        TableSchema fresh = StoredTypes.of(TableSchema.of(0, columns.withFreshIds(nextId())));
        fresh.allFields().forEach(this::checkStorable);
        fresh.columns().fields().forEach(SchemaEvolution::checkName);
        if (!draft.definitions().schemas().isEmpty()) {
            Schema current = draft.metadata().schema().columns();
            if (current.withFreshIds().equals(fresh.columns().withFreshIds())) {
                fresh = TableSchema.of(0, current);
            }
        }
        use(fresh);
    }

    /** Gives a new or replaced table columns whose ids existing files have decided. */
    void adopt(TableSchema schema) {
        schema.allFields().forEach(this::checkStorable);
        schema.columns().fields().forEach(SchemaEvolution::checkName);
        use(schema);
    }

    private static Field withoutInitialDefaults(Field field) {
        List<Field> children = field.type().children().stream()
                .map(SchemaEvolution::withoutInitialDefaults)
                .toList();
        return field.withType(field.type().withChildren(children)).withDefaults(null, field.writeDefault());
    }

    void apply(TableChange.ColumnChange change) {
        TableSchema before = draft.metadata().schema();
        Schema changed = SchemaChanges.apply(before.columns(), change, nextId());
        checkStructDefaults(before, before.withColumns(changed));
        TableSchema after = StoredTypes.of(before.withColumns(changed));
        Map<Integer, Field> old = before.allFields().collect(toMap(Field::id, Function.identity()));
        after.allFields().forEach(field -> checkChange(old.remove(field.id()), field, after));
        old.values().forEach(dropped -> checkUnused(dropped, before));
        after.columns().fields().stream()
                .filter(column -> !before.columns().names().contains(column.name()))
                .forEach(SchemaEvolution::checkName);
        use(after);
    }

    /** Makes the schema current, under the id of an equal one if the table has it. */
    void use(TableSchema schema) {
        List<TableSchema> known = draft.definitions().schemas();
        int freshId = known.stream().mapToInt(TableSchema::id).max().orElse(-1) + 1;
        TableSchema numbered = known.stream()
                .filter(candidate -> candidate.equals(schema.withId(candidate.id())))
                .findFirst()
                .orElse(schema.withId(freshId));
        if (numbered.id() != draft.definitions().schemaId()) {
            draft.add(new MetadataUpdate.UseSchema(numbered));
            new LayoutEvolution(draft).avoidColumnNames();
        }
    }

    private IntSupplier nextId() {
        return new AtomicInteger(draft.definitions().lastColumnId())::incrementAndGet;
    }

    private void checkChange(@Nullable Field before, Field after, TableSchema schema) {
        if (after.nullable()
                && schema.identifierFieldIds().stream()
                        .anyMatch(id -> schema.columns().pathTo(id).contains(after))) {
            throw Draft.invalid("Column '" + after.name() + "' identifies the table's rows, so it must stay NOT NULL");
        }
        if (before == null
                || before.type().kind() != after.type().kind()
                || !Objects.equals(before.writeDefault(), after.writeDefault())) {
            checkStorable(after);
        }
        if (before != null && before.nullable() && !after.nullable()) {
            checkNoNulls(before, schema);
        }
        if (before != null
                && before.type().kind() == TypeKind.DATE
                && after.type().kind().isTimestamp()) {
            draft.requireVersion(3, "Changing a DATE to a TIMESTAMP");
            checkPartitionsSurvive(before, after);
        }
    }

    /** Reads every branch that takes the new schema. */
    private void checkNoNulls(Field field, TableSchema schema) {
        String problem = "Cannot make column '" + field.name() + "' NOT NULL: ";
        List<Field> path = schema.columns().pathTo(field.id());
        if (path.stream()
                .limit(path.size() - 1L)
                .anyMatch(parent -> parent.type().kind() != TypeKind.STRUCT)) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, problem + "it lies within an array or map");
        }
        draft.metadata().refs().forEach((name, ref) -> {
            IcebergSnapshot head = Versions.branch(draft.table(), name);
            if (ref.isBranch() && head.schema().equals(draft.metadata().schema().columns())) {
                NullCheck.require(head, schema, problem + "the branch '" + name + "'");
            }
        });
    }

    private void checkStorable(Field field) {
        TypeKind kind = field.type().kind();
        if (kind == TypeKind.NULL || kind == TypeKind.VARIANT || kind.isNanosecond()) {
            draft.requireVersion(3, "The type " + field.type() + " of '" + field.name() + "'");
        }
        if (field.initialDefault() != null) {
            draft.requireVersion(3, "A DEFAULT for the existing rows of '" + field.name() + "'");
        }
        if (kind == TypeKind.NULL && !field.nullable()) {
            throw Draft.invalid("Column '" + field.name() + "' can hold only NULL, so it cannot be NOT NULL");
        }
        if (kind == TypeKind.STRUCT && field.type().children().isEmpty()) {
            throw Draft.invalid("Column '" + field.name() + "' is a ROW with no fields");
        }
        Stream.of(field.initialDefault(), field.writeDefault())
                .filter(Objects::nonNull)
                .forEach(value -> checkDefault(field, value));
    }

    /** Iceberg's own library cannot load a table with such a default. */
    private static void checkDefault(Field field, Object value) {
        if (field.type().kind().isNested() || (value instanceof Double number && !Double.isFinite(number))) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Column '" + field.name() + "': Iceberg takes no nested value, NaN or infinity as a DEFAULT");
        }
    }

    /** A default of a nested type lists the members that the type had. */
    private static void checkStructDefaults(TableSchema before, TableSchema after) {
        before.allFields()
                .filter(field -> field.type().kind().isNested())
                .filter(field -> field.initialDefault() != null || field.writeDefault() != null)
                .filter(field -> after.columns().findById(field.id()).stream()
                        .anyMatch(now -> !now.type().equals(field.type())))
                .forEach(field -> {
                    throw new LakehouseException(
                            ErrorCode.UNSUPPORTED,
                            "Cannot change the parts of '" + field.name() + "', which has a DEFAULT");
                });
    }

    private static void checkName(Field column) {
        if (RESERVED_NAMES.contains(column.name().toLowerCase(Locale.ROOT))) {
            throw Draft.invalid("The name '" + column.name() + "' is reserved for a hidden column");
        }
    }

    /** Years, months and days are the same for a date and its midnight. The value itself and its hash are not. */
    private void checkPartitionsSurvive(Field before, Field after) {
        for (PartitionSpec spec : draft.definitions().specs()) {
            for (SpecField field : spec.fields()) {
                if (field.sourceIds().contains(before.id())
                        && !field.isVoid()
                        && !field.transform().isTemporal()) {
                    throw Draft.invalid("Cannot change column '" + before.name() + "' to " + after.type()
                            + ": files are partitioned by its " + field.transform() + ", which would change");
                }
            }
        }
    }

    private void checkUnused(Field dropped, TableSchema schema) {
        int id = dropped.id();
        String problem = "Cannot drop column '" + schema.qualifiedName(id) + "': ";
        if (draft.definitions().spec().fields().stream()
                .anyMatch(field -> !field.isVoid() && field.sourceIds().contains(id))) {
            throw Draft.invalid(problem + "the table is partitioned by it; drop that partition field first");
        }
        if (draft.definitions().sortOrder().keys().stream()
                .anyMatch(key -> key.sourceIds().contains(id))) {
            throw Draft.invalid(problem + "the table is sorted by it; change the order first");
        }
        if (schema.identifierFieldIds().contains(id)) {
            throw Draft.invalid(problem + "it identifies the table's rows");
        }
    }
}
