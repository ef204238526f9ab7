package io.lakehouse.storage.hudi.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.ParquetLayout;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the footer of a base file rules out. */
class WantedKeysTest {
    private static final List<String> KEYS = List.of("a", "b2", "c33", "d444", "eé", "f東京", "z");

    /** From Hudi 1.0.2's {@code BloomFilterFactory}: a dynamic filter of {@link #KEYS}, four to a part. */
    private static final String HUDIS_FILTER =
            "/////wAAABUBAAAAdAAAAAQAAAADAAAAAv////8AAAAVAQAAAHSZliy6dzWUbysuPic0Pw//////AAAAFQEAAAB0tBJVWLU1huWJwieNga8A";

    @TempDir
    Path directory;

    @Test
    void ourFilterAndHudisPassTheirKeysAndNoOthers() {
        KeySummary summary = KeySummary.sizedFor(KEYS.size());
        summary.add(vector(KEYS));
        Map<String, String> hudis = Map.of(KeyFilter.CONTENT, HUDIS_FILTER, KeyFilter.TYPE, "DYNAMIC_V0");
        List<String> wanted =
                Stream.concat(KEYS.stream(), Stream.of("b", "eè", "y")).toList();

        assertThat(narrow(summary.footerEntries(), wanted)).isEqualTo(Filter.in(MetaColumns.RECORD_KEY, KEYS));
        assertThat(narrow(hudis, wanted)).isEqualTo(Filter.in(MetaColumns.RECORD_KEY, KEYS));
        assertThat(narrow(hudis, List.of("b", "y"))).isEqualTo(Filter.FALSE);
    }

    @Test
    void withoutAReadableFilterTheRangeAloneRulesKeysOut() {
        assertThat(narrow(Map.of(KeyFilter.CONTENT, HUDIS_FILTER.substring(0, 20)), List.of("0", "b", "zz")))
                .isEqualTo(Filter.equal(MetaColumns.RECORD_KEY, "b"));
        assertThat(narrow(Map.of(), List.of("0", "zz"))).isEqualTo(Filter.FALSE);
    }

    @Test
    void theRangeInTheFooterIsInTheOrderOfJavaStrings() {
        List<String> keys = List.of("\uD83D\uDE00", "\uFF21", "m", "ma");
        KeySummary summary = KeySummary.sizedFor(keys.size());
        summary.add(vector(keys));

        assertThat(summary.footerEntries())
                .containsEntry("hoodie_min_record_key", Collections.min(keys))
                .containsEntry("hoodie_max_record_key", Collections.max(keys));
    }

    private Filter narrow(Map<String, String> footer, List<String> wanted) {
        ObjectStore store = new LocalObjectStore();
        String location = Locations.of(directory.resolve("base.parquet"));
        try (DataFileWriter file = DataFiles.create(
                store.createReplacing(location), Schema.of(MetaColumns.RECORD_KEY), ParquetLayout.OPTIONS)) {
            file.write(Batch.of(vector(KEYS)));
            file.finish(footer);
        }
        KeyTable table = new KeyTable();
        IntStream.range(0, wanted.size()).forEach(row -> table.add(vector(wanted), row));
        try (DataFileReader file = DataFiles.open(FileFormat.PARQUET, store.open(location), FieldMatching.byName())) {
            return new WantedKeys(table).narrowTo(file);
        }
    }

    private static BytesVector vector(List<String> keys) {
        return (BytesVector) Vector.of(DataType.VARCHAR, keys);
    }
}
