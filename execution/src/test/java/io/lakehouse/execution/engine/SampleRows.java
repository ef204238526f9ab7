package io.lakehouse.execution.engine;

import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows whose values repeat, so that keys meet, with nulls and awkward values among them. */
final class SampleRows {
    /** One type for each layout. */
    static final List<DataType> KEY_TYPES = List.of(
            DataType.BOOLEAN,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.DOUBLE,
            DataType.decimal(38, 2),
            DataType.VARCHAR,
            DataType.array(DataType.VARCHAR),
            DataType.map(DataType.INTEGER, DataType.DOUBLE),
            DataType.struct(List.of(Field.of("a", DataType.DOUBLE), Field.of("b", DataType.array(DataType.INTEGER)))));

    private static final List<Double> DOUBLES = List.of(
            0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1L), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    private static final List<String> STRINGS = List.of("", "\0", "\1", "a", "a\0", "a\1b", "\uFFFF", "\uD83D\uDE00");

    private final Random random;
    private final int distinct;

    SampleRows(long seed, int distinct) {
        this.random = new Random(seed);
        this.distinct = distinct;
    }

    /** Rows of the given types, each followed by its BIGINT number. */
    List<List<Object>> numberedRows(List<DataType> types, int count) {
        List<List<Object>> rows = new ArrayList<>();
        for (long number = 0; number < count; number++) {
            List<Object> row = new ArrayList<>();
            types.forEach(type -> row.add(value(type)));
            row.add(number);
            rows.add(row);
        }
        return rows;
    }

    static List<DataType> numbered(List<DataType> types) {
        return Stream.concat(types.stream(), Stream.of(DataType.BIGINT)).toList();
    }

    private Object value(DataType type) {
        return random.nextInt(10) == 0 ? null : present(type);
    }

    private Object present(DataType type) {
        int pick = random.nextInt(distinct);
        int signed = pick - distinct / 2;
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INTEGER -> signed;
            case BIGINT -> pick < 2 ? Long.MAX_VALUE + pick : signed * 1_000_000_007L;
            case DOUBLE -> pick < DOUBLES.size() ? DOUBLES.get(pick) : signed / 4.0;
            case DECIMAL -> new BigDecimal(BigInteger.valueOf(signed).shiftLeft(pick % 3 * 40), type.scale());
            case VARCHAR -> pick < STRINGS.size() ? STRINGS.get(pick) : "a rather long common prefix " + pick;
            case ARRAY ->
                Stream.generate(() -> value(type.childType(0))).limit(pick % 3).toList();
            case MAP ->
                IntStream.range(0, pick % 3)
                        .mapToObj(key -> Arrays.asList(key, value(type.childType(1))))
                        .toList();
            case STRUCT ->
                type.children().stream().map(field -> value(field.type())).toList();
            default -> throw new IllegalArgumentException(type.toString());
        };
    }

    /** Turns -0.0 into 0.0 at any depth, after which {@code equals} is IS NOT DISTINCT FROM. */
    static List<Object> normalize(List<?> values) {
        List<Object> normalized = new ArrayList<>();
        for (Object value : values) {
            if (value instanceof List<?> nested) {
                normalized.add(normalize(nested));
            } else {
                normalized.add(value instanceof Double number ? (Object) (number + 0.0) : value);
            }
        }
        return normalized;
    }

    static Comparator<List<Object>> order(List<SortKey> keys) {
        Comparator<List<Object>> order = Comparator.comparingInt(List::size);
        for (SortKey key : keys) {
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
            order = order.thenComparing(
                    row -> row.get(key.column()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }
}
