package io.lakehouse.sqllogic.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.lakehouse.sqllogic.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The optional tables that other systems wrote. Each case is a folder with a {@code table} and its expected rows. */
final class Corpus {
    private Corpus() {}

    /** The cases of one format that {@code -Dcorpus} chooses. */
    static List<Path> unpack(String format, Path scratch) throws IOException {
        TestFiles.unpack(TestFiles.external("corpus/" + format + ".tar.gz"), scratch);
        return TestFiles.find(scratch, "expected.json").stream()
                .map(Path::getParent)
                .filter(folder -> (format + "/" + folder.getFileName()).contains(System.getProperty("corpus", "")))
                .toList();
    }

    /** Each has the {@code sql} of a query on <code>{table}</code>, and its {@code rows}. */
    static JsonNode checks(Path folder) throws IOException {
        return new ObjectMapper()
                .readTree(folder.resolve("expected.json").toFile())
                .required("checks");
    }
}
