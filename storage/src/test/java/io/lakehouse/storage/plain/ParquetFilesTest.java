package io.lakehouse.storage.plain;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFilesTest {
    private final ObjectStore store = new LocalObjectStore();

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*.parquet | a1 a2 b[1]",
                "a?.parquet | a1 a2",
                "a[!1].parquet | a2",
                "[a-b]1.parquet | a1",
                "{a2,x}.parquet | a2",
                "b[1].parquet | b[1]",
                "*/*.parquet | _k=1/e d/c",
                "**/c.parquet | d/c d/deep/c",
                "d/** | d/c d/deep/c",
                "d | d/c d/deep/c",
                "_temporary/*.parquet | _temporary/f"
            })
    void findsFilesByPattern(String pattern, String expected) {
        for (String name : List.of("a1", "a2", "b[1]", ".hidden", "d/c", "d/deep/c", "_k=1/e", "_temporary/f")) {
            write(name, Field.of("name", DataType.VARCHAR), name);
        }

        assertThat(Scans.rows(open(pattern)).stream().map(row -> row.get(0)))
                .containsExactly((Object[]) expected.split(" "));
    }

    @Test
    void unitesColumnsByNameAndWidensThem() {
        write("1", Field.of("n", DataType.INTEGER).required(), 1);
        write("2", Field.of("text", DataType.VARCHAR), "x");
        write("3", Field.of("N", DataType.BIGINT), Long.MAX_VALUE);
        Snapshot snapshot = open("*.parquet");

        assertThat(snapshot.schema().fields())
                .containsExactly(Field.of(1, "n", DataType.BIGINT), Field.of(2, "text", DataType.VARCHAR));
        assertThat(Scans.rows(snapshot))
                .containsExactly(
                        Arrays.asList(1L, null), Arrays.asList(null, "x"), Arrays.asList(Long.MAX_VALUE, null));
    }

    @Test
    void namesWhatIsWrong() {
        write("1", Field.of("n", DataType.INTEGER), 1);
        write("2", Field.of("n", DataType.VARCHAR), "x");

        assertFails(ErrorCode.INVALID_ARGUMENT, "2.parquet: Column 'n' is VARCHAR", () -> open("*.parquet"));
        assertFails(ErrorCode.FILE_NOT_FOUND, "none*", () -> open("none*"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "{a", () -> open("{a"));
    }

    private void write(String name, Field column, Object value) {
        Scans.writeFile(
                directory.resolve(name + ".parquet"), Schema.of(column).withFreshIds(), List.of(List.of(value)));
    }

    private Snapshot open(String pattern) {
        return ParquetFiles.snapshot(store, List.of(Locations.child(Locations.of(directory), pattern)));
    }
}
