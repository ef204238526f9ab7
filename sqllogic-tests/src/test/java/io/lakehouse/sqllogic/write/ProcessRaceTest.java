package io.lakehouse.sqllogic.write;

import io.lakehouse.sqllogic.TableVariant;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Eight writers in four processes make 400 commits to one table: none may be lost, and none doubled. */
class ProcessRaceTest {
    private static final int COMMITS_PER_WRITER = 50;

    /** A commit to Hudi takes several times as many durable writes. */
    private static final int HUDI_COMMITS_PER_WRITER =
            Boolean.getBoolean("lakehouse.hudi.long") ? COMMITS_PER_WRITER : 10;

    @TempDir
    Path directory;

    /** One variant of each format: how a commit is published does not depend on how rows are deleted. */
    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "HUDI_COPY_ON_WRITE", "HUDI_MERGE_ON_READ"})
    void noCommitIsLostOrDoubled(TableVariant variant) throws SQLException, IOException, InterruptedException {
        new ProcessRace(variant.format().equals("hudi") ? HUDI_COMMITS_PER_WRITER : COMMITS_PER_WRITER, directory)
                .run(variant, Client.url(variant, directory.resolve("warehouse")));
    }
}
