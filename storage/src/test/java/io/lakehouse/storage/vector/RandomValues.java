package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Seeded boxed values of any type, with nulls, extremes and Unicode among them. */
public final class RandomValues {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final List<String> WORDS = List.of("", "a", "iceberg", "東京", "😀", "longer than twelve bytes");
    private static final List<Double> SPECIAL_DOUBLES = List.of(Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY);

    private final Random random;

    public RandomValues(long seed) {
        random = new Random(seed);
    }

    /** One type of each kind, both decimal layouts, and nested types inside one another. */
    public static List<DataType> allTypes() {
        List<DataType> types = new ArrayList<>();
        for (TypeKind kind : TypeKind.values()) {
            if (kind != TypeKind.DECIMAL && !kind.isNested()) {
                types.add(DataType.of(kind));
            }
        }
        DataType struct = DataType.struct(
                List.of(Field.of("a", DataType.INTEGER), Field.of("b", DataType.array(DataType.VARCHAR))));
        types.addAll(List.of(DataType.decimal(9, 2), DataType.decimal(18, 0), DataType.decimal(38, 10), struct));
        types.addAll(List.of(DataType.array(struct), DataType.map(DataType.VARCHAR, DataType.array(DataType.DOUBLE))));
        return types;
    }

    public List<Object> values(DataType type, int count) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(value(Field.of("value", type)));
        }
        return values;
    }

    public Object value(Field field) {
        if (field.nullable() && random.nextInt(5) == 0) {
            return null;
        }
        DataType type = field.type();
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> (int) (byte) random.nextInt();
            case SMALLINT -> (int) (short) random.nextInt();
            case INTEGER, INTERVAL_YEAR_MONTH -> random.nextInt();
            case DATE -> random.nextInt(-100_000, 100_000);
            case BIGINT, TIMESTAMP_NANOS, TIMESTAMP_TZ_NANOS -> random.nextLong();
            case TIMESTAMP, TIMESTAMP_TZ, INTERVAL_DAY_TIME -> random.nextLong() >> 10;
            case TIME -> random.nextLong(MICROS_PER_DAY);
            case REAL -> (double) (float) nextDouble();
            case DOUBLE -> nextDouble();
            case DECIMAL -> nextDecimal(type);
            case VARCHAR -> pick(WORDS);
            case VARBINARY -> nextBytes(type.precision() > 0 ? type.precision() : random.nextInt(20));
            case UUID -> Bytes.of(new UUID(random.nextLong(), random.nextLong()));
            // Metadata with no field names, then a one-byte integer.
            case VARIANT -> new Bytes(new byte[] {1, 0, 0, 3 << 2, (byte) random.nextInt()});
            case ARRAY -> values(type.childType(0), random.nextInt(4));
            case MAP -> nextEntries(type);
            case STRUCT -> type.children().stream().map(this::value).toList();
        };
    }

    private List<List<Object>> nextEntries(DataType type) {
        List<List<Object>> entries = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            Object key = value(type.children().get(0));
            if (entries.stream().noneMatch(entry -> entry.get(0).equals(key))) {
                entries.add(Arrays.asList(key, value(type.children().get(1))));
            }
        }
        return entries;
    }

    private double nextDouble() {
        return random.nextInt(4) == 0 ? pick(SPECIAL_DOUBLES) : random.nextGaussian() * 1000;
    }

    private BigDecimal nextDecimal(DataType type) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        BigInteger magnitude = new BigInteger(random.nextInt(1, 130), random).mod(limit);
        return new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), type.scale());
    }

    private Bytes nextBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return new Bytes(bytes);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
