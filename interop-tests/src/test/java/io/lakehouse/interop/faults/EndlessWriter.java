package io.lakehouse.interop.faults;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** Writes to every ledger at once until it is killed, and prints each entry once it is acknowledged. */
final class EndlessWriter {
    private EndlessWriter() {}

    /** Takes the warehouse. */
    public static void main(String[] arguments) {
        for (Ledger ledger : Ledger.values()) {
            new Thread(() -> write(Path.of(arguments[0]), ledger)).start();
        }
    }

    private static void write(Path warehouse, Ledger ledger) {
        try (Connection connection = Sql.connect(warehouse)) {
            // This is the table's only writer, and the test reads only while it is dead.
            Sql.execute(connection, "SET vacuum_retention_check = false");
            for (long number = ledger.entries(connection) + 1; !System.out.checkError(); number++) {
                Sql.execute(connection, ledger.entry(number));
                System.out.println(ledger + " " + number);
                if (number % 3 == 0) {
                    Sql.execute(connection, "OPTIMIZE " + ledger);
                }
                if (number % 4 == 0) {
                    Sql.execute(connection, "VACUUM " + ledger + " RETAIN 0 HOURS");
                }
            }
        } catch (SQLException | AssertionError e) {
            System.out.println("Failed: " + e);
        }
    }
}
