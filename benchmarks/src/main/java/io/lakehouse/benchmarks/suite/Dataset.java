package io.lakehouse.benchmarks.suite;

import io.lakehouse.benchmarks.measure.Sql;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import picocli.CommandLine.Option;

/** The options that choose a suite's data, which is generated once and kept. */
public final class Dataset {
    private static final String LOADED_MARK = ".loaded";

    @Option(names = "--scale", description = "The scale factor. Default: ${DEFAULT-VALUE}.")
    private double scale = 1;

    @Option(names = "--format", description = "The table format. Default: ${DEFAULT-VALUE}.")
    private String format = "iceberg";

    @Option(names = "--data", description = "Where generated tables are kept. Default: ${DEFAULT-VALUE}.")
    private Path data = Path.of("benchmarks/target/data");

    public double scale() {
        return scale;
    }

    public String format() {
        return format;
    }

    /** The warehouse of the suite's tables, which are generated unless an earlier run finished doing so. */
    public Path warehouse(Suite suite, PrintWriter progress) throws SQLException, IOException {
        return warehouse(suite, format, progress);
    }

    /** The same tables in a given format. */
    Path warehouse(Suite suite, String tableFormat, PrintWriter progress) throws SQLException, IOException {
        Path warehouse =
                data.resolve(suite.name() + "-" + scale + "-" + tableFormat).toAbsolutePath();
        if (!Files.exists(warehouse.resolve(LOADED_MARK))) {
            try (Connection connection =
                    Sql.connect(warehouse, Runtime.getRuntime().availableProcessors())) {
                for (GeneratedTable table : suite.tables(scale)) {
                    progress.println("Generating " + table.name());
                    table.load(connection, tableFormat);
                }
            }
            Files.createFile(warehouse.resolve(LOADED_MARK));
        }
        return warehouse;
    }
}
