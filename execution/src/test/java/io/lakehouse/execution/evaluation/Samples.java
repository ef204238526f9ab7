package io.lakehouse.execution.evaluation;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.variant.VariantJson;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded values that crowd around the edges of their types, and vectors that hold them in each encoding. */
public final class Samples {
    private static final List<String> WORDS = List.of(
            "",
            "a",
            "A",
            "ab",
            "b",
            " a b ",
            "abcabc",
            "a%",
            "%b%",
            "_",
            "a_c%",
            "é",
            "東京",
            "😀b😀",
            "12",
            "-7",
            "1.50",
            "day",
            "month",
            "2024-02-29",
            "$.a",
            "{\"a\": [1, 2]}",
            "a longer text with abc in it, and abc again");
    private static final List<Double> DOUBLES =
            List.of(0.0, -0.0, 0.5, -2.5, 1.0, 1e300, Double.NaN, Double.POSITIVE_INFINITY);
    private static final List<String> DOCUMENTS =
            List.of("null", "1", "\"12\"", "[1, 2.5, null]", "{\"a\": {\"b\": true}}");

    private final Random random;

    public Samples(long seed) {
        random = new Random(seed);
    }

    /** One type of each kind, both decimal layouts, and nested types. */
    public static List<DataType> types() {
        Stream<DataType> simple = Arrays.stream(TypeKind.values())
                .filter(kind -> kind != TypeKind.DECIMAL && !kind.isNested())
                .map(DataType::of);
        DataType row = DataType.struct(List.of(Field.of("a", INTEGER), Field.of("b", VARCHAR)));
        return Stream.concat(
                        simple,
                        Stream.of(
                                DataType.decimal(9, 2),
                                DataType.decimal(38, 10),
                                row,
                                DataType.array(INTEGER),
                                DataType.array(row),
                                DataType.array(DataType.array(DOUBLE)),
                                DataType.map(VARCHAR, BIGINT)))
                .toList();
    }

    public List<Object> values(DataType type, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> random.nextInt(7) == 0 ? null : value(type))
                .toList();
    }

    public Object value(DataType type) {
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case TINYINT, SMALLINT, INTEGER, INTERVAL_YEAR_MONTH -> (int) integer(ExactNumbers.maximum(type));
            case BIGINT -> integer(Long.MAX_VALUE);
            case REAL -> (double) (float) floatingPoint();
            case DOUBLE -> floatingPoint();
            case DECIMAL -> decimal(type);
            case VARCHAR -> pick(WORDS);
            case VARBINARY -> new Bytes(pick(WORDS).getBytes(UTF_8));
            case UUID -> Bytes.of(new UUID(random.nextLong(), random.nextLong()));
            case VARIANT -> VariantJson.parse(pick(DOCUMENTS));
            case DATE -> random.nextInt(-60_000, 60_000);
            case TIME -> random.nextLong(Timestamps.MICROS_PER_DAY);
            case TIMESTAMP, TIMESTAMP_TZ -> random.nextLong() >> 11;
            case TIMESTAMP_NANOS, TIMESTAMP_TZ_NANOS -> random.nextLong();
            case INTERVAL_DAY_TIME -> random.nextLong() >> 20;
            case ARRAY -> values(type.childType(0), random.nextInt(4));
            case MAP ->
                values(type.childType(0), random.nextInt(4)).stream()
                        .filter(Objects::nonNull)
                        .distinct()
                        .map(key ->
                                Arrays.asList(key, values(type.childType(1), 1).get(0)))
                        .toList();
            case STRUCT ->
                type.children().stream()
                        .map(field -> values(field.type(), 1).get(0))
                        .toList();
        };
    }

    /** A flat vector whose null slots hold other values, as those of a scan may. */
    public Vector flat(DataType type, List<Object> values) {
        long[] validity = Bits.allSet(values.size());
        List<Object> slots = new ArrayList<>(values);
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) == null) {
                Bits.clear(validity, row);
                slots.set(row, value(type));
            }
        }
        return Vector.of(type, slots).masked(validity);
    }

    /** A dictionary vector with an entry that no row uses, and few enough entries to be worked on. */
    public Vector dictionary(DataType type, List<Object> values) {
        List<Object> entries = new ArrayList<>(Collections.singletonList(value(type)));
        values.stream().filter(Objects::nonNull).distinct().forEach(entries::add);
        int[] codes = values.stream()
                .mapToInt(value -> value == null ? 0 : entries.lastIndexOf(value))
                .toArray();
        return DictionaryVector.of(
                values.size(),
                codes,
                Vector.of(type, entries),
                Vector.of(type, values).validity());
    }

    private long integer(long maximum) {
        return switch (random.nextInt(10)) {
            case 0 -> maximum - random.nextInt(2);
            case 1 -> -maximum - random.nextInt(2);
            case 2 -> random.nextLong(maximum) >> random.nextInt(Long.SIZE - Long.numberOfLeadingZeros(maximum));
            default -> random.nextInt(-4, 9);
        };
    }

    private double floatingPoint() {
        return random.nextInt(3) == 0 ? pick(DOUBLES) : random.nextGaussian() * 20;
    }

    private BigDecimal decimal(DataType type) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        BigInteger size = random.nextInt(12) == 0
                ? limit.subtract(BigInteger.ONE)
                : new BigInteger(random.nextInt(1, random.nextBoolean() ? 40 : 130), random).mod(limit);
        return new BigDecimal(random.nextBoolean() ? size : size.negate(), type.scale());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
