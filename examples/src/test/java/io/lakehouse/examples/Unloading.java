package io.lakehouse.examples;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Uses the driver as an application server would, in a class loader that is then thrown away, and prints whatever is
 * left of it.
 */
public final class Unloading {
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");
    private static final int COLLECTIONS = 20;
    private static final String WORK = """
            CREATE TABLE a AS SELECT id, 'n' || id AS name, parse_json('{"k": 1}') AS doc FROM generate_series(1, 200000) g(id);
            CREATE TABLE b USING delta AS SELECT id, name FROM a WHERE id < 100;
            CREATE TABLE c USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor') AS SELECT * FROM b;
            DELETE FROM a WHERE id % 2 = 0;
            UPDATE b SET name = regexp_replace(name, 'n', 'm');
            UPDATE c SET name = 'x' WHERE id = 1;
            EXPLAIN ANALYZE SELECT * FROM a JOIN b USING (id) JOIN c USING (id);
            ATTACH 'temp:other' AS other;
            CREATE VIEW other.main.v AS SELECT 1;
            SET force_spilling = true""";

    private Unloading() {}

    /** Takes the driver's class path, a JDBC URL with options, and the directory of every file that it will open. */
    public static void main(String[] arguments) throws Exception {
        Path directory = Path.of(arguments[2]).toRealPath();
        Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
        WeakReference<ClassLoader> loader = useDriver(
                arguments[0], arguments[1] + "&threads=4&temp_directory=" + directory, directory, threadsBefore);
        for (int i = 0; i < COLLECTIONS && loader.get() != null; i++) {
            System.gc();
            Thread.sleep(50);
        }
        System.out.println(loader.get() == null ? "unloaded" : "left: the class loader");
    }

    private static WeakReference<ClassLoader> useDriver(
            String classPath, String url, Path directory, Set<Thread> threadsBefore) throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            jars.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Class<?> driverClass = loader.loadClass("io.lakehouse.jdbc.LakehouseDriver");
            Driver driver = (Driver) driverClass.getConstructor().newInstance();
            driver.connect(url, new Properties()).close();
            printLeftovers(threadsBefore, directory);
            try (Connection connection = driver.connect(url, new Properties())) {
                leaveWorkUnfinished(connection);
            }
            printLeftovers(threadsBefore, directory);
            driverClass.getMethod("deregister").invoke(null);
            return new WeakReference<>(loader);
        }
    }

    /** Nothing is closed, so that the connection has to do it. */
    private static void leaveWorkUnfinished(Connection connection) throws SQLException {
        connection.createStatement().execute(WORK);
        connection
                .createStatement()
                .executeQuery("SELECT * FROM a ORDER BY name")
                .next();
        connection.createStatement().executeQuery("SELECT * FROM a").next();
        connection.getMetaData().getColumns(null, null, null, null).next();
        connection.setAutoCommit(false);
        connection.createStatement().execute("INSERT INTO c SELECT id + 100, name FROM b");
    }

    private static void printLeftovers(Set<Thread> threadsBefore, Path directory) throws IOException {
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !threadsBefore.contains(thread))
                .forEach(thread -> System.out.println("left: the thread " + thread.getName()));
        if (Files.isDirectory(OPEN_FILES)) {
            try (Stream<Path> handles = Files.list(OPEN_FILES)) {
                for (Path handle : handles.toList()) {
                    if (Files.isSymbolicLink(handle)
                            && Files.readSymbolicLink(handle).startsWith(directory)) {
                        System.out.println("left: a handle on " + Files.readSymbolicLink(handle));
                    }
                }
            }
        }
    }
}
