package io.lakehouse.sqllogic.compatibility;

import io.lakehouse.sqllogic.TestFiles;
import io.lakehouse.storage.io.LocalObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes a warehouse with the present code, and packs it with the present answers. */
final class FixtureWriter {
    static final Path FOLDER = TestFiles.projectRoot().resolve("sqllogic-tests/src/test/resources/compatibility");
    static final String WAREHOUSE = "warehouse";

    /** Iceberg's metadata records where it was written, so that place says nothing of anybody's machine. */
    private static final Path SCRATCH = Path.of("/tmp/lakehouse-fixture");

    private static final Map<String, String> TABLES = Map.of(
            "iceberg_v1", "USING iceberg TBLPROPERTIES ('format-version'='1')",
            "iceberg_v2", "USING iceberg TBLPROPERTIES ('format-version'='2')",
            "iceberg_v3", "USING iceberg TBLPROPERTIES ('format-version'='3')",
            "delta_plain", "USING delta TBLPROPERTIES ('delta.checkpointInterval'='3')",
            "delta_vectors", """
                    USING delta TBLPROPERTIES ('delta.checkpointInterval'='5', 'delta.checkpointPolicy'='v2',
                      'delta.enableDeletionVectors'='true', 'delta.columnMapping.mode'='name',
                      'delta.enableTypeWidening'='true', 'delta.enableChangeDataFeed'='true',
                      'delta.enableRowTracking'='true', 'delta.enableInCommitTimestamps'='true')""",
            "hudi_cow", "USING hudi TBLPROPERTIES ('type'='cow')",
            "hudi_mor", "USING hudi TBLPROPERTIES ('type'='mor', 'primaryKey'='id')");

    private FixtureWriter() {}

    static void write(Path archive) throws IOException, SQLException {
        Path warehouse = Files.createDirectory(SCRATCH).resolve(WAREHOUSE);
        try (Database database = Database.open(warehouse)) {
            String life = Files.readString(FOLDER.resolve("each_table.sql"));
            for (Map.Entry<String, String> table : TABLES.entrySet()) {
                database.execute(life.replace("{table}", table.getKey()).replace("{clauses}", table.getValue()));
            }
            database.execute(Files.readString(FOLDER.resolve("afterwards.sql")));
            try (TarArchiveOutputStream tar =
                    new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)), "UTF-8")) {
                tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
                tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
                for (Path path : everythingUnder(warehouse)) {
                    add(path, tar);
                }
                database.undropAll();
                add(
                        Files.writeString(
                                SCRATCH.resolve(Answers.FILE),
                                Answers.askAll(database).text()),
                        tar);
            }
        } finally {
            new LocalObjectStore().deleteDirectory(SCRATCH.toString());
        }
    }

    private static List<Path> everythingUnder(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    /** An entry that is made from a name has no owner. */
    private static void add(Path path, TarArchiveOutputStream tar) throws IOException {
        boolean isFile = Files.isRegularFile(path);
        byte[] content = isFile ? Files.readAllBytes(path) : new byte[0];
        TarArchiveEntry entry = new TarArchiveEntry(SCRATCH.relativize(path) + (isFile ? "" : "/"));
        entry.setSize(content.length);
        entry.setLastModifiedTime(Files.getLastModifiedTime(path));
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
    }
}
