package io.lakehouse.interop.s3;

import static java.util.stream.Collectors.toMap;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.testing.FaultProxy;
import io.lakehouse.testing.S3Server;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** A warehouse in a new bucket, which connections reach through a proxy of its own. */
final class Bucket implements AutoCloseable {
    final FaultProxy proxy;
    final String root;

    private final ObjectStores direct;

    Bucket(S3Server server) {
        proxy = FaultProxy.before(server.endpoint());
        root = "s3://" + server.newBucket() + "/wh";
        direct = new ObjectStores(server.options());
    }

    /** One of each format, or with {@code -Dlakehouse.s3.variants=TEXT} all whose names contain the text. */
    static List<TableVariant> variants() {
        String wanted = System.getProperty("lakehouse.s3.variants");
        if (wanted != null) {
            return Arrays.stream(TableVariant.values())
                    .filter(variant -> variant.name().contains(wanted))
                    .toList();
        }
        return List.copyOf(Arrays.stream(TableVariant.values())
                .collect(toMap(TableVariant::format, variant -> variant, (first, later) -> first, TreeMap::new))
                .values());
    }

    String url(String options) {
        return "jdbc:lakehouse:" + root + "?" + S3Server.asQuery(S3Server.optionsFor(proxy.endpoint())) + "&" + options;
    }

    Connection connect(String options) throws SQLException {
        return DriverManager.getConnection(url(options));
    }

    /** Goes round the proxy. */
    ObjectStore store() {
        return direct.store();
    }

    /** The files below a directory of the warehouse. */
    List<StoredObject> files(String directory) {
        return store().listRecursively(root + "/" + directory);
    }

    /** Runs statements, and gives the last one's rows, with values separated by spaces. */
    static List<String> run(Connection connection, String... statements) throws SQLException {
        List<String> rows = new ArrayList<>();
        for (String sql : statements) {
            rows.clear();
            try (Statement statement = connection.createStatement()) {
                if (statement.execute(sql)) {
                    addRows(statement.getResultSet(), rows);
                }
            }
        }
        return rows;
    }

    private static void addRows(ResultSet result, List<String> rows) throws SQLException {
        while (result.next()) {
            List<String> values = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                values.add(result.getString(column));
            }
            rows.add(String.join(" ", values));
        }
    }

    @Override
    public void close() {
        direct.close();
        proxy.close();
    }
}
