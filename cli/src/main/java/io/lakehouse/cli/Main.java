package io.lakehouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.jdbc.LakehouseDataSource;
import io.lakehouse.jdbc.LakehouseDriver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code lakehouse} command. */
@Command(
        name = "lakehouse",
        description = "Runs SQL on the tables of a warehouse: from -c, from -f, or else from standard input.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:every statement succeeded", "1:a statement failed", "2:the arguments are wrong"})
public final class Main implements Callable<Integer> {
    private static final String URL_PREFIX = "jdbc:lakehouse:";

    @Parameters(
            arity = "0..1",
            paramLabel = "WAREHOUSE",
            description = "A directory or a jdbc:lakehouse: URL, with any ?options. By default, a temporary one.")
    private String warehouse = "temp:shell";

    @ArgGroup
    private Source source = new Source();

    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;

    private static final class Source {
        @Option(
                names = {"-c", "--command"},
                paramLabel = "SQL",
                description = "Statements to run.")
        @Nullable
        String sql;

        @Option(
                names = {"-f", "--file"},
                paramLabel = "FILE",
                description = "A script to run.")
        @Nullable
        Path file;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            Driver driver = new LakehouseDriver();
            return new String[] {"Lakehouse " + driver.getMajorVersion() + "." + driver.getMinorVersion()};
        }
    }

    Main(InputStream in, PrintWriter out, PrintWriter err, boolean terminal) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(System.out, false, UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        System.exit(new Main(System.in, out, err, Boolean.getBoolean("lakehouse.terminal")).run(arguments));
    }

    int run(String... arguments) {
        int exitCode = new CommandLine(this)
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err)
                .execute(arguments);
        out.flush();
        return exitCode;
    }

    @Override
    public Integer call() {
        String url = warehouse.startsWith(URL_PREFIX) ? warehouse : URL_PREFIX + warehouse;
        String name = source.file == null ? "the input" : source.file.toString();
        try (BufferedReader script = openScript();
                Connection connection = new LakehouseDataSource(url).getConnection()) {
            Shell shell = new Shell(connection, out, err);
            if (terminal && source.sql == null && source.file == null) {
                shell.converse(script);
                return 0;
            }
            return shell.runScript(script, name) ? 0 : 1;
        } catch (SQLException e) {
            err.println("Error: " + e.getMessage());
        } catch (NoSuchFileException e) {
            err.println("Error: there is no file " + name);
        } catch (CharacterCodingException e) {
            err.println("Error: " + name + " is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.");
        } catch (IOException e) {
            err.println("Error: cannot read " + name + ": " + e.getMessage());
        }
        return 1;
    }

    private BufferedReader openScript() throws IOException {
        if (source.sql != null) {
            return new BufferedReader(new StringReader(source.sql));
        }
        if (source.file != null) {
            return ScriptText.open(source.file);
        }
        return terminal ? new BufferedReader(new InputStreamReader(in, UTF_8)) : ScriptText.open(in);
    }
}
