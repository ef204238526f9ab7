package io.lakehouse.sqllogic.catalog;

import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.catalog.Faults;
import io.lakehouse.testing.catalog.GlueServer;
import io.lakehouse.testing.catalog.RestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * An empty catalog of some kind, running, whose tables lie under a local directory.
 *
 * @param url has a query string, so that more options may follow an {@code &}
 * @param faults those of its service; they never strike if it has none
 * @param commitLine matches the requests that commit
 */
public record Deployment(String url, Path warehouse, Faults faults, String commitLine, Runnable stop)
        implements AutoCloseable {
    /** The kinds of catalog. */
    public enum Kind {
        DIRECTORY,
        REST,
        JDBC,
        GLUE
    }

    public static Deployment start(Kind kind, Path directory) {
        Path warehouse = directory.resolve("warehouse");
        String local = "jdbc:lakehouse:" + warehouse + "?timezone=UTC";
        return switch (kind) {
            case DIRECTORY -> new Deployment(local, warehouse, new Faults(), "", () -> {});
            case JDBC ->
                new Deployment(
                        local + "&catalog=jdbc&catalog.uri=jdbc:sqlite:" + directory.resolve("catalog.db"),
                        warehouse,
                        new Faults(),
                        "",
                        () -> {});
            case REST -> {
                RestServer server = new RestServer(warehouse.toString());
                String url = "jdbc:lakehouse:" + server.address() + "?timezone=UTC&rest-page-size=2";
                yield new Deployment(url, warehouse, server.faults(), RestServer.COMMIT, server::close);
            }
            case GLUE -> {
                GlueServer server = new GlueServer();
                String url = local + "&" + server.urlOptions();
                yield new Deployment(url, warehouse, server.faults(), GlueServer.COMMIT, server::close);
            }
        };
    }

    public Client connect() throws SQLException {
        return new Client(url);
    }

    /** The files under the warehouse whose names end so. */
    public List<Path> files(String suffix) throws IOException {
        if (!Files.exists(warehouse)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(warehouse)) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void close() {
        stop.run();
    }
}
