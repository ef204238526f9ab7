package io.lakehouse.storage.hudi.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The content of a delete block.
 *
 * @param orderings for each key, the boxed values of the ordering fields; none if the delete wins over any record
 */
public record DeleteBlock(BytesVector keys, List<List<Object>> orderings) {
    /** Earlier versions are serialized Java objects. */
    static final int VERSION = 3;

    private static final int DECIMAL_SCALE = 15;
    private static final List<Wrapper> WRAPPERS = List.of(Wrapper.values());

    static final int INT_BRANCH = WRAPPERS.indexOf(Wrapper.INT);

    /** The branches of the union that holds an ordering value, in order. */
    private enum Wrapper {
        NULL,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING,
        DATE,
        DECIMAL,
        TIME,
        TIMESTAMP,
        LOCAL_DATE,
        ARRAY
    }

    public static DeleteBlock read(ObjectStore store, LogBlock block) {
        return Damage.locating(block.location(), () -> parse(block.content(store)));
    }

    private static DeleteBlock parse(ByteReader content) {
        int version = LogBlock.readBigEndian(content);
        if (version != VERSION) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "delete blocks of version " + version + " (Kryo) cannot be read");
        }
        ByteReader input = content.slice(LogBlock.readBigEndian(content));
        BytesVector.Builder keys = new BytesVector.Builder(DataType.VARCHAR, 0);
        List<List<Object>> orderings = new ArrayList<>();
        for (long count = readCount(input); count > 0; count = readCount(input)) {
            for (long i = 0; i < count; i++) {
                Damage.check(input.readZigZag() == 1, "a delete has no record key");
                keys.append(readBytes(input));
                boolean hasPartition = input.readZigZag() == 1;
                input.take(hasPartition ? input.readZigZag() : 0);
                List<Object> ordering = readOrdering(input, input.readZigZag());
                orderings.add(ordering.equals(List.of(0)) ? List.of() : ordering);
            }
        }
        Damage.check(input.remaining() == 0, "a delete block is longer than its records");
        return new DeleteBlock(keys.build(), orderings);
    }

    private static long readCount(ByteReader input) {
        long count = input.readZigZag();
        if (count < 0) {
            // A negative count is followed by the size of its items.
            input.readZigZag();
        }
        return Math.abs(count);
    }

    private static List<Object> readOrdering(ByteReader input, long branch) {
        if (branch < 0 || branch >= WRAPPERS.size()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "a delete has an ordering value of the unknown type " + branch);
        }
        return switch (WRAPPERS.get((int) branch)) {
            case NULL -> List.of();
            case BOOLEAN -> List.of(input.readUnsignedByte() != 0);
            case INT, DATE, LOCAL_DATE -> List.of((int) input.readZigZag());
            case LONG, TIME, TIMESTAMP -> List.of(input.readZigZag());
            case FLOAT -> List.of((double) Float.intBitsToFloat(input.readInt()));
            case DOUBLE ->
                List.of(Double.longBitsToDouble(LittleEndian.getLong(input.array(), input.take(Double.BYTES))));
            case BYTES -> List.of(new Bytes(readBytes(input)));
            case STRING -> List.of(new String(readBytes(input), UTF_8));
            case DECIMAL -> List.of(new BigDecimal(new BigInteger(readBytes(input)), DECIMAL_SCALE));
            case ARRAY ->
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED, "deletes that are ordered by several fields cannot be read");
        };
    }

    private static byte[] readBytes(ByteReader input) {
        long length = input.readZigZag();
        int start = input.take(length);
        return Arrays.copyOfRange(input.array(), start, start + (int) length);
    }
}
