package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.FieldPath;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.StoredNames;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.log.DeleteBlock;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns that decide which record of a key wins, and their values in comparable form. */
public final class MergeColumns {
    private final Field key;
    private final List<FieldPath> ordering;
    private final Optional<Field> deleteFlag;
    private final List<Field> fields;
    private final StoredNames storedNames;

    /** Refuses a table whose records merge by a rule that only its own code knows. */
    public MergeColumns(TableShape shape) {
        Optional<String> custom = shape.config().customMerging();
        if (custom.isPresent()) {
            throw TableConfig.unreadableSetting(shape.name(), "merges its logs by " + custom.get());
        }
        key = shape.config().hasMetaColumns() ? MetaColumns.RECORD_KEY : virtualKey(shape);
        ordering = shape.ordering();
        storedNames = shape.storedNames();
        deleteFlag = FieldPath.find(shape.schema(), MetaColumns.IS_DELETED)
                .map(FieldPath::column)
                .filter(field -> field.type().equals(DataType.BOOLEAN));
        fields = Stream.of(Stream.of(key), ordering.stream().map(FieldPath::column), deleteFlag.stream())
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    private static Field virtualKey(TableShape shape) {
        List<Field> key = shape.key();
        if (key.size() != 1
                || !(key.get(0).type().kind().isInteger() || key.get(0).type().equals(DataType.VARCHAR))) {
            throw TableConfig.unreadableSetting(
                    shape.name(), "has logs but stores no record keys (hoodie.populate.meta.fields=false)");
        }
        return key.get(0);
    }

    /** What to read; the batches given to the other methods have these columns. */
    public List<Field> fields() {
        return fields;
    }

    StoredNames storedNames() {
        return storedNames;
    }

    boolean hasStoredKeys() {
        return key.equals(MetaColumns.RECORD_KEY);
    }

    /** Equal where the same files merge in the same way. */
    Object rule() {
        return List.of(fields, ordering);
    }

    public BytesVector keys(Batch batch) {
        Vector values = batch.column(0).flatten();
        Damage.check(values.nullCount() == 0, "a record has no key");
        if (values instanceof BytesVector text) {
            return text;
        }
        BytesVector.Builder keys = new BytesVector.Builder(DataType.VARCHAR, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            keys.append(String.valueOf(values.value(row)));
        }
        return keys.build();
    }

    /** Bytes that sort as the ordering values do; all equal if the table has none. */
    public BytesVector orderings(Batch batch) {
        return encode(new Batch(
                ordering.stream().map(field -> field.valuesIn(batch, fields)).toList(), batch.size()));
    }

    /** As {@link #orderings(Batch)}, for a batch of just the ordering fields. */
    public static BytesVector encode(Batch values) {
        if (values.columns().isEmpty()) {
            return new BytesVector(DataType.VARBINARY, values.size(), new int[values.size() + 1], new byte[0], null);
        }
        return KeyEncoder.EXACT.encode(values);
    }

    /** The rows that ask to be deleted. */
    public BitSet deleteFlags(Batch batch) {
        BitSet flagged = new BitSet();
        deleteFlag.ifPresent(field -> {
            BooleanVector flags =
                    (BooleanVector) batch.column(fields.indexOf(field)).flatten();
            for (int row = 0; row < batch.size(); row++) {
                flagged.set(row, !flags.isNull(row) && flags.get(row));
            }
        });
        return flagged;
    }

    /** As {@link #orderings(Batch)}; meaningless for the deletes that have no ordering value. */
    BytesVector orderings(DeleteBlock deletes) {
        List<Vector> columns = new ArrayList<>();
        for (FieldPath field : ordering) {
            DataType type = field.leaf().type();
            VectorBuilder values = VectorBuilder.create(type, deletes.keys().size());
            for (List<Object> value : deletes.orderings()) {
                values.appendValue(value.isEmpty() ? null : convert(value.get(0), type));
            }
            columns.add(values.build());
        }
        return encode(new Batch(columns, deletes.keys().size()));
    }

    private Object convert(Object value, DataType type) {
        Object converted = value;
        if (value instanceof Integer number && type.kind() == TypeKind.BIGINT) {
            converted = number.longValue();
        } else if (value instanceof BigDecimal number) {
            converted = number.setScale(type.scale(), RoundingMode.HALF_UP);
        }
        Class<?> expected = switch (type.kind()) {
            case BOOLEAN -> Boolean.class;
            case INTEGER, DATE -> Integer.class;
            case REAL, DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case VARCHAR -> String.class;
            case VARBINARY -> Bytes.class;
            default -> Long.class;
        };
        if (ordering.size() > 1 || !expected.isInstance(converted)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "a delete is ordered by " + value + ", which cannot be compared with " + type);
        }
        return converted;
    }

    /** Refuses a data block whose records cannot be placed in order. */
    void check(LogBlock block) {
        Schema schema = block.schema();
        if (schema.indexOf(MetaColumns.OPERATION) >= 0) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "change logs (" + MetaColumns.OPERATION + ") cannot be merged");
        }
        if (block.isPartial() && !storedNames.equals(StoredNames.UNCHANGED)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "partial updates cannot be merged with hoodie.schema.on.read.enable");
        }
        if (block.isPartial()
                && ordering.stream()
                        .anyMatch(field -> schema.indexOf(field.column().name()) < 0)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "a partial update without the ordering field cannot be merged");
        }
    }
}
