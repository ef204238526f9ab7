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

    /** It waits for the command by which SQLite's driver learns the platform. */
    private static final String JDKS_OWN_THREAD = "process reaper";

    private Unloading() {}

    /**
     * Takes the driver's class path, the directory of every file that it will open, and then pairs of a JDBC URL with
     * options and a script. Each script leaves a table {@code a} with the columns {@code id} and {@code name}.
     */
    public static void main(String[] arguments) throws Exception {
        WeakReference<ClassLoader> loader = useDriver(
                arguments[0],
                Path.of(arguments[1]).toRealPath(),
                List.of(arguments).subList(2, arguments.length));
        for (int i = 0; i < COLLECTIONS && loader.get() != null; i++) {
            System.gc();
            Thread.sleep(50);
        }
        System.out.println(loader.get() == null ? "unloaded" : "left: the class loader");
    }

    private static WeakReference<ClassLoader> useDriver(String classPath, Path directory, List<String> urlsAndScripts)
            throws Exception {
        Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
        List<URL> jars = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            jars.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Class<?> driverClass = loader.loadClass("io.lakehouse.jdbc.LakehouseDriver");
            Driver driver = (Driver) driverClass.getConstructor().newInstance();
            for (int i = 0; i < urlsAndScripts.size(); i += 2) {
                String url = urlsAndScripts.get(i) + "&threads=4&temp_directory=" + directory;
                driver.connect(url, new Properties()).close();
                printLeftovers(threadsBefore, directory);
                try (Connection connection = driver.connect(url, new Properties())) {
                    IsolatedScript.run(connection, Path.of(urlsAndScripts.get(i + 1)));
                    leaveWorkUnfinished(connection);
                }
                printLeftovers(threadsBefore, directory);
            }
            driverClass.getMethod("deregister").invoke(null);
            return new WeakReference<>(loader);
        }
    }

    /** Nothing is closed, so that the connection has to do it. */
    private static void leaveWorkUnfinished(Connection connection) throws SQLException {
        connection.createStatement().execute("SET force_spilling = true");
        connection
                .createStatement()
                .executeQuery("SELECT * FROM a ORDER BY name")
                .next();
        connection.createStatement().executeQuery("SELECT * FROM a").next();
        connection.getMetaData().getColumns(null, null, null, null).next();
        connection.setAutoCommit(false);
        connection.createStatement().execute("INSERT INTO a (id, name) SELECT -id, name FROM a WHERE id < 100");
    }

    private static void printLeftovers(Set<Thread> threadsBefore, Path directory) throws IOException {
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !threadsBefore.contains(thread))
                .filter(thread -> !thread.getName().startsWith(JDKS_OWN_THREAD))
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
