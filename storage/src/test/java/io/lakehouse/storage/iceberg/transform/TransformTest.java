package io.lakehouse.storage.iceberg.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformTest {
    private static final Map<DataType, Type> TYPES = Map.ofEntries(
            Map.entry(DataType.INTEGER, Types.IntegerType.get()),
            Map.entry(DataType.BIGINT, Types.LongType.get()),
            Map.entry(DataType.decimal(9, 2), Types.DecimalType.of(9, 2)),
            Map.entry(DataType.decimal(38, 10), Types.DecimalType.of(38, 10)),
            Map.entry(DataType.DATE, Types.DateType.get()),
            Map.entry(DataType.TIME, Types.TimeType.get()),
            Map.entry(DataType.TIMESTAMP, Types.TimestampType.withoutZone()),
            Map.entry(DataType.TIMESTAMP_TZ_NANOS, Types.TimestampNanoType.withZone()),
            Map.entry(DataType.VARCHAR, Types.StringType.get()),
            Map.entry(DataType.VARBINARY, Types.BinaryType.get()),
            Map.entry(DataType.UUID, Types.UUIDType.get()),
            Map.entry(DataType.DOUBLE, Types.DoubleType.get()),
            Map.entry(DataType.BOOLEAN, Types.BooleanType.get()));

    @Test
    void hashesAsAppendixBSays() {
        long seconds = LocalDateTime.parse("2017-11-16T22:31:08").toEpochSecond(ZoneOffset.UTC);
        Bytes bytes = new Bytes(new byte[] {0, 1, 2, 3});
        assertThat(hash(DataType.INTEGER, 34)).isEqualTo(2017239379);
        assertThat(hash(DataType.BIGINT, 34L)).isEqualTo(2017239379);
        assertThat(hash(DataType.decimal(4, 2), new BigDecimal("14.20"))).isEqualTo(-500754589);
        assertThat(hash(DataType.decimal(38, 2), new BigDecimal("14.20"))).isEqualTo(-500754589);
        assertThat(hash(DataType.DATE, (int) LocalDate.parse("2017-11-16").toEpochDay()))
                .isEqualTo(-653330422);
        assertThat(hash(DataType.TIME, LocalTime.parse("22:31:08").toNanoOfDay() / 1000))
                .isEqualTo(-662762989);
        assertThat(hash(DataType.TIMESTAMP, seconds * 1_000_000)).isEqualTo(-2047944441);
        assertThat(hash(DataType.TIMESTAMP_TZ, seconds * 1_000_000 + 1)).isEqualTo(-1207196810);
        assertThat(hash(DataType.TIMESTAMP_NANOS, seconds * 1_000_000_000)).isEqualTo(-2047944441);
        assertThat(hash(DataType.TIMESTAMP_TZ_NANOS, seconds * 1_000_000_000 + 1001))
                .isEqualTo(-1207196810);
        assertThat(hash(DataType.VARCHAR, "iceberg")).isEqualTo(1210000089);
        assertThat(hash(DataType.UUID, Bytes.of(UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7"))))
                .isEqualTo(1488055340);
        assertThat(hash(DataType.fixedBinary(4), bytes)).isEqualTo(-188683207);
        assertThat(hash(DataType.VARBINARY, bytes)).isEqualTo(-188683207);
    }

    private static int hash(DataType type, Object value) {
        return Bucket.hashes(Vector.of(type, List.of(value)))[0];
    }

    @ParameterizedTest
    @ValueSource(strings = {"bucket[17]", "truncate[1]", "truncate[7]", "year", "month", "day", "hour", "void"})
    void agreesWithTheReferenceAndBoundsItsSource(String name) {
        Transform transform = Transform.parse(name);
        assertThat(transform).hasToString(name);
        TYPES.forEach((type, theirs) -> {
            assertThat(transform.accepts(type))
                    .as("%s", type)
                    .isEqualTo(Transforms.fromString(name).canTransform(theirs));
            if (transform.accepts(type)) {
                List<Object> values = new RandomValues(1).values(type, 300);
                if (type.equals(DataType.INTEGER)) {
                    values.addAll(List.of(Integer.MIN_VALUE, Integer.MAX_VALUE, -1, 0));
                }
                Vector results = transform.apply(Vector.of(type, values));
                for (int row = 0; row < values.size(); row++) {
                    assertThat(toReference(results.type(), results.value(row)))
                            .isEqualTo(applyReference(name, theirs, toReference(type, values.get(row))));
                    assertMightHold(transform, type, results.value(row), values.get(row));
                }
            }
        });
    }

    @SuppressWarnings("unchecked") // The library types transforms by a name that it parses.
    private static Object applyReference(String name, Type type, Object value) {
        return ((Function<Object, Object>) Transforms.fromString(name).bind(type)).apply(value);
    }

    private static Object toReference(DataType type, Object value) {
        if (value instanceof Bytes bytes) {
            return type.equals(DataType.UUID) ? bytes.toUuid() : ByteBuffer.wrap(bytes.array());
        }
        return value;
    }

    private static void assertMightHold(Transform transform, DataType type, Object result, Object value) {
        Field field = Field.of(1, "c", type);
        ColumnStatistics source = transform.sourceStatistics(type, ColumnStatistics.ofConstant(result, 1));
        Filter filter = value == null ? new Filter.IsNull(field) : Filter.equal(field, value);
        assertThat(StatisticsEvaluator.mightMatch(filter, unused -> source))
                .as("%s in %s", filter, source)
                .isTrue();
    }

    @Test
    void allowsForOldWritersThatPutEarlyTimesOnePartitionTooHigh() {
        assertMightHold(Transform.parse("day"), DataType.TIMESTAMP, 0, -1L);
        assertMightHold(Transform.parse("hour"), DataType.TIMESTAMP, -1, -3_600_000_001L);
        assertMightHold(Transform.parse("year"), DataType.DATE, 0, -365);
    }

    @Test
    void narrowsLaterTimesToExactlyTheirPartition() {
        ColumnStatistics february =
                Transform.parse("month").sourceStatistics(DataType.DATE, ColumnStatistics.ofConstant(1, 1));
        assertThat(List.of(february.lower(), february.upper())).containsExactly(31, 58);
    }

    @Test
    void learnsNothingFromUnknownOrVoidTransforms() {
        for (String name : List.of("zorder", "bucket[0]", "void")) {
            assertThat(Transform.parse(name).sourceStatistics(DataType.INTEGER, ColumnStatistics.ofConstant(null, 1)))
                    .isEqualTo(ColumnStatistics.UNKNOWN);
        }
    }
}
