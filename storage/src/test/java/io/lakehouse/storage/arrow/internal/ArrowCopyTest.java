package io.lakehouse.storage.arrow.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.vector.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeStampSecVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArrowCopyTest {
    private final BufferAllocator allocator = new RootAllocator();
    private final MapDictionaryProvider dictionaries = new MapDictionaryProvider();

    /** Closing fails if any buffer leaked. */
    @AfterEach
    void closeAllocator() {
        allocator.close();
    }

    static List<DataType> types() {
        return RandomValues.allTypes();
    }

    @ParameterizedTest
    @MethodSource("types")
    void everyTypeSurvivesTheRoundTrip(DataType type) throws IOException {
        List<Object> values = new RandomValues(3).values(type, 200);
        Batch whole = Batch.of(Vector.of(type, values));
        BatchReader batches = BatchReader.of(List.of(whole, whole.slice(0, 0), whole.slice(70, 9)));

        try (ArrowReader reader = new BatchArrowReader(batches, List.of(Field.of("c", type)), allocator, e -> e)) {
            ArrowBatchReader imported = new ArrowBatchReader(reader);
            assertThat(imported.schema().types()).containsExactly(type);
            assertThat(imported.next().column(0).toList()).isEqualTo(values);
            assertThat(imported.next().column(0).toList()).isEqualTo(values.subList(70, 79));
            assertThat(imported.next()).isNull();
        }
    }

    @Test
    void arrowTypesThatWeLackAreWidened() {
        try (UInt1Vector bytes = new UInt1Vector("bytes", allocator);
                UInt8Vector longs = new UInt8Vector("longs", allocator);
                TimeStampSecVector seconds = new TimeStampSecVector("seconds", allocator);
                LargeVarCharVector large = new LargeVarCharVector("large", allocator);
                ViewVarCharVector views = new ViewVarCharVector("views", allocator)) {
            bytes.setSafe(0, 200);
            longs.setSafe(0, -1L);
            seconds.setSafe(0, -2);
            large.setSafe(0, "東京".getBytes(UTF_8));
            views.setSafe(0, "short".getBytes(UTF_8));
            views.setSafe(1, "longer than twelve bytes".getBytes(UTF_8));

            assertThat(copy(bytes, 2)).containsExactly(200, null);
            assertThat(copy(longs, 2)).containsExactly(new BigDecimal("18446744073709551615"), null);
            assertThat(copy(seconds, 2)).containsExactly(-2_000_000L, null);
            assertThat(copy(large, 2)).containsExactly("東京", null);
            assertThat(copy(views, 3)).containsExactly("short", "longer than twelve bytes", null);
        }
    }

    @Test
    void dictionariesAreDecoded() {
        try (VarCharVector entries = new VarCharVector("entries", allocator);
                VarCharVector words = new VarCharVector("words", allocator)) {
            entries.setSafe(0, "a".getBytes(UTF_8));
            entries.setSafe(1, "b".getBytes(UTF_8));
            entries.setValueCount(2);
            words.setSafe(0, "b".getBytes(UTF_8));
            words.setSafe(2, "a".getBytes(UTF_8));
            words.setValueCount(3);
            Dictionary dictionary =
                    new Dictionary(entries, new DictionaryEncoding(1, false, new ArrowType.Int(8, true)));
            dictionaries.put(dictionary);
            try (TinyIntVector codes = (TinyIntVector) DictionaryEncoder.encode(words, dictionary)) {
                assertThat(copy(codes, 3)).isEqualTo(Arrays.asList("b", null, "a"));
            }
        }
    }

    @Test
    void aValueThatWouldBeRoundedIsRefused() {
        try (TimeNanoVector times = new TimeNanoVector("start", allocator)) {
            times.setSafe(0, 1500);
            assertThatThrownBy(() -> copy(times, 1))
                    .hasMessageContaining("'start'")
                    .hasMessageContaining("1500");
        }
    }

    private List<Object> copy(FieldVector vector, int size) {
        vector.setValueCount(size);
        DataType type = ArrowTypes.field(vector.getField(), dictionaries).type();
        return new ArrowImport(dictionaries).copy(vector, type).toList();
    }
}
