package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks rows before they come under a stricter schema. Statistics usually answer without opening a file. */
final class NullCheck {
    private NullCheck() {}

    /**
     * Fails if the rows have a null where the schema allows none.
     *
     * @param rows read with a schema that still allows their nulls
     * @param refusal starts the error message
     */
    static void require(Snapshot rows, TableSchema schema, String refusal) {
        for (Field field : schema.allFields().toList()) {
            if (!field.nullable()
                    && hasRow(rows, violation(rows.schema(), schema.columns().pathTo(field.id()), refusal))) {
                throw new LakehouseException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        refusal + " holds NULL in '" + schema.qualifiedName(field.id()) + "', which must be NOT NULL");
            }
        }
    }

    /** Passes the rows in which the last field of the path is null, though its parents are not. */
    private static Filter violation(Schema stored, List<Field> path, String refusal) {
        Field field = path.get(path.size() - 1);
        List<Field> parents = path.subList(0, path.size() - 1).stream()
                .flatMap(parent -> stored.findById(parent.id()).stream())
                .toList();
        Optional<Field> before = stored.findById(field.id());
        boolean mayBeNull = before.map(Field::nullable).orElse(field.initialDefault() == null);
        if (!mayBeNull || parents.size() < path.size() - 1) {
            return Filter.FALSE;
        }
        if (parents.stream().anyMatch(parent -> parent.type().kind() != TypeKind.STRUCT)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    refusal + " may hold NULL in '" + field.name()
                            + "', which cannot be checked within an array or map");
        }
        Filter present = Filter.and(parents.stream().map(Filter.IsNotNull::new).toList());
        return before.isPresent() ? Filter.and(present, new Filter.IsNull(before.get())) : present;
    }

    private static boolean hasRow(Snapshot snapshot, Filter filter) {
        try (BatchReader rows = Scan.read(new ScanRequest(snapshot, List.of(), filter))) {
            return Stream.generate(rows::next).takeWhile(Objects::nonNull).anyMatch(batch -> batch.size() > 0);
        }
    }
}
