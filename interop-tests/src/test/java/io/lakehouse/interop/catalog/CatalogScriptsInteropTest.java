package io.lakehouse.interop.catalog;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.sqllogic.catalog.Deployment;
import io.lakehouse.sqllogic.catalog.Deployment.Kind;
import io.lakehouse.sqllogic.script.Scripts;
import io.lakehouse.sqllogic.write.ProcessRace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds in a directory warehouse holds behind a catalog. */
class CatalogScriptsInteropTest {
    /** With this, the scripts run on every catalog and Iceberg variant, and the races are ten times as long. */
    private static final boolean THOROUGH = Boolean.getBoolean("lakehouse.catalogs.thorough");

    private final List<Deployment> running = new ArrayList<>();

    @TempDir
    Path directory;

    @AfterEach
    void stop() {
        running.forEach(Deployment::close);
    }

    private String start(Kind kind) {
        try {
            running.add(Deployment.start(kind, Files.createTempDirectory(directory, "catalog")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return running.get(running.size() - 1).url();
    }

    private List<DynamicTest> scripts(Kind kind, String folder, TableVariant variant) throws IOException {
        return Scripts.in(folder, variant, () -> start(kind).substring("jdbc:lakehouse:".length()));
    }

    @TestFactory
    List<DynamicTest> onRest() throws IOException {
        List<DynamicTest> tests = rowChanges(Kind.REST, TableVariant.ICEBERG_DELETION_VECTORS);
        tests.addAll(scripts(Kind.REST, "history", TableVariant.ICEBERG_DELETION_VECTORS));
        return tests;
    }

    @TestFactory
    List<DynamicTest> onJdbc() throws IOException {
        return THOROUGH ? rowChanges(Kind.JDBC, TableVariant.ICEBERG_POSITION_DELETES) : List.of();
    }

    @TestFactory
    List<DynamicTest> onGlue() throws IOException {
        return THOROUGH ? rowChanges(Kind.GLUE, TableVariant.DELTA_DELETION_VECTORS) : List.of();
    }

    private List<DynamicTest> rowChanges(Kind kind, TableVariant usual) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (TableVariant variant : TableVariant.values()) {
            if (variant == usual || (THOROUGH && variant.format().equals("iceberg"))) {
                tests.addAll(scripts(kind, "dml", variant));
            }
        }
        return tests;
    }

    @ParameterizedTest
    @EnumSource(names = {"REST", "JDBC", "GLUE"})
    void racingProcessesLoseAndDoubleNothing(Kind kind) throws SQLException, IOException, InterruptedException {
        new ProcessRace(THOROUGH ? 50 : 5, directory).run(TableVariant.ICEBERG_DELETION_VECTORS, start(kind));
    }
}
