package io.lakehouse.storage.iceberg.partition;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates between SQL's spelling of a transformed column and Iceberg's. */
public final class Terms {
    private static final Pattern TRANSFORM = Pattern.compile("([a-z]+)(?:\\[(\\d+)])?");

    private Terms() {}

    /** A transform of the field with this id. */
    public record Term(Transform transform, int sourceId) {}

    public static PartitionField toSql(Transform transform, int sourceId, Schema schema) {
        List<String> column = schema.pathTo(sourceId).stream().map(Field::name).toList();
        Matcher name = TRANSFORM.matcher(transform.toString());
        if (!transform.isKnown() || !name.matches()) {
            return new PartitionField(column, PartitionField.Transform.UNKNOWN, 0);
        }
        return new PartitionField(
                column,
                PartitionField.Transform.valueOf(name.group(1).toUpperCase(Locale.ROOT)),
                name.group(2) == null ? 0 : Integer.parseInt(name.group(2)));
    }

    /** Finds the column, and checks that the transform can be applied to it. */
    public static Term resolve(PartitionField sql, TableSchema schema) {
        Field source = SchemaChanges.resolve(schema.columns(), sql.column());
        String name = sql.transform().name().toLowerCase(Locale.ROOT);
        boolean hasWidth = sql.transform() == PartitionField.Transform.BUCKET
                || sql.transform() == PartitionField.Transform.TRUNCATE;
        Transform transform = Transform.parse(hasWidth ? name + "[" + sql.argument() + "]" : name);
        if (!transform.isKnown()) {
            throw invalid(sql, hasWidth ? "its number must be positive" : "the transform is not known");
        }
        List<Field> path = schema.columns().pathTo(source.id());
        if (path.subList(0, path.size() - 1).stream()
                .anyMatch(parent -> parent.type().kind() != TypeKind.STRUCT)) {
            throw invalid(sql, "the field lies within an array or map");
        }
        if (!transform.accepts(source.type()) || schema.spatialTypes().containsKey(source.id())) {
            throw invalid(sql, "it does not apply to the type " + source.type());
        }
        return new Term(transform, source.id());
    }

    private static LakehouseException invalid(PartitionField sql, String reason) {
        return new LakehouseException(
                ErrorCode.INVALID_STATEMENT, "Cannot partition or sort by " + sql + ": " + reason);
    }
}
