package io.lakehouse.storage.variant;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.text.JsonText;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.RandomValues;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VariantTest {
    private static final String DOCUMENT =
            "{\"a\":[1,-300,70000,5000000000,1.50,1e+100,null,true],\"b\":{\"a\":\"x\\n\"},\"é\":{}}";

    @Test
    void readsAnObjectLaidOutAsTheSpecificationSays() {
        // The names "b" and "a", unsorted; then an object whose values are stored in the other order than its fields.
        byte[] metadata = HexFormat.of().parseHex("01020001026261");
        byte[] value = HexFormat.of().parseHex("020201000300050968690c2a");
        Variant object = Variant.of(metadata, value);

        assertThat(JsonText.format(object, ZoneOffset.UTC)).isEqualTo("{\"a\":42,\"b\":\"hi\"}");
        assertThat(object.field("a").scalarType()).isEqualTo(DataType.TINYINT);
        assertThat(object.field("A")).isNull();
        assertThat(object.toBytes()).hasToString("11020001026162" + "020200010002050c2a096869");
    }

    @Test
    void jsonSurvivesTheRoundTrip() {
        String large = IntStream.range(1000, 1400)
                .mapToObj(i -> "\"k" + i + "\":[\"" + "x".repeat(i % 400) + "\"]")
                .collect(joining(",", "{", "}"));
        for (String json :
                List.of(DOCUMENT, large, "[]", "\"\"", "-0.000000000000000000001", "12345678901234567890123")) {
            assertThat(json(VariantJson.parse(json))).isEqualTo(json);
        }
        assertThat(VariantJson.parse("{\"b\":0,\"a\":1,\"b\":2}")).isEqualTo(VariantJson.parse("{\"a\":1,\"b\":2}"));
    }

    @Test
    void everyScalarKeepsItsTypeAndValue() {
        RandomValues random = new RandomValues(1);
        for (DataType type : RandomValues.allTypes()) {
            if (type.kind().isNested() || type.kind().isInterval() || type.kind() == TypeKind.VARIANT) {
                continue;
            }
            for (Object value : random.values(type, 50)) {
                Variant variant =
                        Variant.of(new VariantBuilder().append(type, value).build());
                assertThat(variant.scalar()).isEqualTo(value);
                assertThat(variant.scalarType().kind()).isEqualTo(value == null ? TypeKind.NULL : type.kind());
            }
        }
    }

    @Test
    void damageIsReportedAsSuch() {
        byte[] intact = VariantJson.parse(DOCUMENT).array();
        for (int length = 0; length < intact.length; length++) {
            Bytes cut = new Bytes(Arrays.copyOf(intact, length));
            assertThatThrownBy(() -> json(cut)).hasMessageContaining("Invalid VARIANT");
        }
        Random random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            byte[] damaged = intact.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                assertThat(json(new Bytes(damaged))).isNotEmpty();
            } catch (LakehouseException e) {
                assertThat(e.code()).isIn(ErrorCode.CORRUPT_DATA, ErrorCode.UNSUPPORTED);
            }
        }
    }

    @Test
    void badOrEndlessJsonIsRefused() {
        for (String text : List.of("", "{", "[1,]", "1 2", "{a:1}", "1e999")) {
            assertThatThrownBy(() -> VariantJson.parse(text)).hasMessageStartingWith("Invalid JSON");
        }
        assertThatThrownBy(() -> VariantJson.parse("[".repeat(600) + "]".repeat(600)))
                .hasMessageContaining("nests deeper");
    }

    private static String json(Bytes variant) {
        return JsonText.format(DataType.VARIANT, variant, ZoneOffset.UTC);
    }
}
