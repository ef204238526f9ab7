package io.lakehouse.storage.iceberg.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.RandomValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.SchemaParser;
import org.junit.jupiter.api.Test;

class SingleValuesTest {
    @Test
    void readsBoundsThatWereWrittenBeforeAPromotion() {
        assertThat(BinaryValues.decode(DataType.BIGINT, BinaryValues.encode(DataType.INTEGER, -7)))
                .isEqualTo(-7L);
        assertThat(BinaryValues.decode(DataType.DOUBLE, BinaryValues.encode(DataType.REAL, 1.5)))
                .isEqualTo(1.5);
        byte[] day = BinaryValues.encode(DataType.DATE, -2);
        assertThat(BinaryValues.decode(DataType.TIMESTAMP, day)).isEqualTo(-172_800_000_000L);
        assertThat(BinaryValues.decode(DataType.TIMESTAMP_NANOS, day)).isEqualTo(-172_800_000_000_000L);
    }

    @Test
    void takesDoubtfulBoundsForUnknown() {
        assertThat(BinaryValues.decode(DataType.INTEGER, new byte[8])).isNull();
        assertThat(BinaryValues.decode(DataType.VARCHAR, new byte[] {'a', (byte) 0xE6}))
                .isNull();
        assertThat(BinaryValues.decode(DataType.TIMESTAMP_NANOS, BinaryValues.encode(DataType.DATE, 200_000)))
                .isNull();
    }

    @Test
    void raisesAPrefixPastSurrogatesAndCarries() {
        String highest = Character.toString(Character.MAX_CODE_POINT);
        assertThat(Prefixes.successor("a\uD7FF")).isEqualTo("a\uE000");
        assertThat(Prefixes.successor("a" + highest)).isEqualTo("b");
        assertThat(Prefixes.successor(highest)).isNull();
        assertThat(Prefixes.successor(new Bytes(new byte[] {127, -1}))).isEqualTo(new Bytes(new byte[] {-128}));
        assertThat(Prefixes.successor(new Bytes(new byte[] {-1}))).isNull();
        assertThat(Prefixes.truncate("😀😀😀", 2)).isEqualTo("😀😀");
    }

    @Test
    void defaultsSurviveTheReferenceParser() {
        RandomValues random = new RandomValues(5);
        List<Field> fields = new ArrayList<>();
        for (DataType type : RandomValues.allTypes()) {
            if (Transform.identity().accepts(type) && !type.kind().isInterval()) {
                Object value = type.kind().isFloatingPoint()
                        ? (Object) 2.5
                        : random.value(Field.of("c", type).required());
                fields.add(Field.of("c" + fields.size(), type).withDefaults(value, value));
            }
        }
        TableSchema schema = StoredTypes.of(TableSchema.of(0, new Schema(fields).withFreshIds()));
        String theirs = SchemaParser.toJson(SchemaParser.fromJson(SchemaJson.write(schema)));
        assertThat(read(theirs).columns().fields().stream().map(Field::initialDefault))
                .containsExactlyElementsOf(
                        fields.stream().map(Field::initialDefault).toList());
    }

    @Test
    void buildsAStructsDefaultFromThoseOfItsMembersAndKeepsSpatialTypes() {
        String json = """
                {"type": "struct", "schema-id": 0, "fields": [
                  {"id": 1, "name": "point", "required": false, "initial-default": {}, "type": {"type": "struct", "fields": [
                    {"id": 2, "name": "x", "required": false, "type": "int", "initial-default": 7},
                    {"id": 3, "name": "area", "required": false, "type": "geometry(EPSG:4326)"}]}}]}""";
        TableSchema schema = read(json);
        assertThat(schema.columns().field(0).initialDefault()).isEqualTo(Arrays.asList(7, null));
        assertThat(schema.columns().findById(3).orElseThrow().type()).isEqualTo(DataType.VARBINARY);
        assertThat(Json.parse(Json.toBytes(SchemaJson.write(schema)))).isEqualTo(Json.parse(json.getBytes(UTF_8)));
    }

    private static TableSchema read(String json) {
        return SchemaJson.read(Json.parse(json.getBytes(UTF_8)));
    }
}
