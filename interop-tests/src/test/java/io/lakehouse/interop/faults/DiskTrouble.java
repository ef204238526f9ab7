package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The child process of {@link DiskTroubleInteropTest}. It makes the checks, since only it sees the trouble. */
final class DiskTrouble {
    private static final int PAGE_BYTES = 4096;
    private static final int MAX_PAGES = 100;

    private final Path folder;
    private final Path warehouse;
    private final Connection connection;

    enum Kind {
        /** The folder is a small file system of its own, which is filled and then mounted read-only. */
        SMALL_DISK,
        /** The process has no privilege to ignore permissions. */
        PERMISSIONS
    }

    private DiskTrouble(Path folder, Path warehouse, Connection connection) {
        this.folder = folder;
        this.warehouse = warehouse;
        this.connection = connection;
    }

    /** Takes the kind of trouble and a folder. */
    public static void main(String[] arguments) throws SQLException, IOException, InterruptedException {
        Path folder = Path.of(arguments[1]);
        Path warehouse = folder.resolve("warehouse");
        try (Connection connection = Sql.connect(warehouse)) {
            for (Ledger ledger : Ledger.values()) {
                ledger.create(connection);
            }
            DiskTrouble trouble = new DiskTrouble(folder, warehouse, connection);
            if (Kind.valueOf(arguments[0]) == Kind.SMALL_DISK) {
                trouble.runOutOfSpace();
                trouble.remount("ro");
                trouble.checkReadOnly("Read-only file system");
                trouble.remount("rw");
            } else {
                trouble.setWritable(false);
                try {
                    trouble.checkReadOnly("permission denied");
                } finally {
                    trouble.setWritable(true);
                }
            }
            for (Ledger ledger : Ledger.values()) {
                long entries = ledger.entries(connection);
                Sql.execute(connection, ledger.entry(entries + 1));
                assertThat(ledger.entries(connection)).isEqualTo(entries + 1);
            }
        }
    }

    private void runOutOfSpace() throws SQLException, IOException {
        int refusals = 0;
        for (Ledger ledger : Ledger.values()) {
            for (int number = 1; number <= 3; number++) {
                refusals += runWithEverMoreRoom(ledger, ledger.entry(number), 1);
            }
            refusals += runWithEverMoreRoom(ledger, "OPTIMIZE " + ledger, 0);
            String copy = "CREATE TABLE copy_" + ledger + " " + ledger.clauses() + " AS SELECT * FROM " + ledger;
            refusals += runWithEverMoreRoom(ledger, copy, 0);
            assertThat(Sql.numbers(connection, "SELECT count(*) FROM copy_" + ledger))
                    .containsExactly(4L);
        }
        assertThat(refusals).isPositive();
        System.out.println(refusals + " statements met a full disk");
    }

    /** Leaves no room, then one page, and so on, so that the disk fills at each file of the statement in turn. */
    private int runWithEverMoreRoom(Ledger ledger, String sql, int addedEntries) throws SQLException, IOException {
        long entries = ledger.entries(connection);
        Path ballast = folder.resolve("ballast");
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            long free = Files.getFileStore(folder).getUsableSpace();
            Files.write(ballast, new byte[(int) free - pages * PAGE_BYTES]);
            try {
                Sql.execute(connection, sql);
                assertThat(ledger.entries(connection)).isEqualTo(entries + addedEntries);
                return pages;
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as("%s: %s", sql, e).isEqualTo("58030");
                assertThat(e.getMessage()).contains("No space left on device", warehouse.toString());
                assertThat(ledger.entries(connection)).isEqualTo(entries);
            } finally {
                Files.delete(ballast);
            }
        }
        throw new AssertionError(sql + " never fitted");
    }

    private void checkReadOnly(String reason) throws SQLException, IOException {
        List<Path> files = everything();
        for (Ledger ledger : Ledger.values()) {
            long entries = ledger.entries(connection);
            for (String sql : List.of(
                    ledger.entry(entries + 1),
                    "TRUNCATE TABLE " + ledger,
                    "DROP TABLE " + ledger,
                    "ALTER TABLE " + ledger + " RENAME TO other",
                    "CREATE TABLE other " + ledger.clauses() + " AS SELECT * FROM " + ledger)) {
                assertThatThrownBy(() -> Sql.execute(connection, sql))
                        .as(sql)
                        .hasMessageContainingAll(reason, warehouse.toString())
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isIn("58030", "42501"));
            }
            assertThat(ledger.entries(connection)).isEqualTo(entries);
        }
        assertThat(everything()).isEqualTo(files);
    }

    private void remount(String mode) throws IOException, InterruptedException {
        ChildJvm.run(List.of("mount", "-o", "remount,bind," + mode, folder.toString()));
    }

    private void setWritable(boolean writable) throws IOException {
        for (Path path : everything()) {
            assertThat(path.toFile().setWritable(writable)).isTrue();
        }
    }

    private List<Path> everything() throws IOException {
        try (Stream<Path> paths = Files.walk(warehouse)) {
            return paths.sorted().toList();
        }
    }
}
