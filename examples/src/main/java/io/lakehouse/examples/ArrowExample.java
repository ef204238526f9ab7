package io.lakehouse.examples;

import io.lakehouse.jdbc.LakehouseConnection;
import io.lakehouse.storage.arrow.ArrowScan;
import io.lakehouse.storage.arrow.ScanFilter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Rows as Arrow batches: out of a query, into a table, and from a scan that uses no SQL. */
public final class ArrowExample {
    private ArrowExample() {}

    public static void main(String[] arguments) throws SQLException, IOException {
        String warehouse = arguments.length > 0 ? arguments[0] : "temp:example";
        try (BufferAllocator allocator = new RootAllocator();
                Connection connection = DriverManager.getConnection("jdbc:lakehouse:" + warehouse);
                Statement statement = connection.createStatement()) {
            LakehouseConnection lakehouse = connection.unwrap(LakehouseConnection.class);

            statement.execute("CREATE OR REPLACE TABLE squares (n BIGINT, square BIGINT)");
            try (ArrowReader rows =
                    lakehouse.queryArrow("SELECT n, n * n AS square FROM generate_series(1, 10000) g(n)", allocator)) {
                System.out.println("inserted " + lakehouse.insertArrow("squares", rows));
            }
            statement.executeUpdate("DELETE FROM squares WHERE n % 2 = 0");

            ArrowScan scan =
                    ArrowScan.of(warehouse, "main", "squares").select("square").where(ScanFilter.lessOrEqual("n", 5));
            try (ArrowReader rows = scan.open(allocator)) {
                while (rows.loadNextBatch()) {
                    System.out.println(
                            "odd squares " + rows.getVectorSchemaRoot().getVector("square"));
                }
            }
        }
    }
}
