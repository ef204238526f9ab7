package io.lakehouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.cli.editor.LineEditor;
import io.lakehouse.cli.output.Format;
import io.lakehouse.cli.script.ScriptText;
import io.lakehouse.cli.session.Display;
import io.lakehouse.cli.session.Shell;
import io.lakehouse.jdbc.LakehouseConnection;
import io.lakehouse.jdbc.LakehouseDataSource;
import io.lakehouse.jdbc.LakehouseDriver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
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
        sortOptions = false,
        versionProvider = Main.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:every statement succeeded",
            "1:a statement failed",
            "2:the arguments are wrong",
            "130:Ctrl-C stopped a script"
        })
public final class Main implements Callable<Integer> {
    private static final String URL_PREFIX = "jdbc:lakehouse:";

    @Parameters(
            arity = "0..1",
            paramLabel = "WAREHOUSE",
            description =
                    "A directory or a JDBC URL, with any options, as in data?timezone=UTC. By default, a temporary one.")
    private String warehouse = "temp:shell";

    @ArgGroup
    private Source source = new Source();

    @ArgGroup
    private Output output = new Output();

    @Option(names = "--timer", negatable = true, description = "Shows how long each statement takes. On at the prompt.")
    private @Nullable Boolean timer;

    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Set<Channel> terminals;

    /** The standard streams. */
    enum Channel {
        IN,
        OUT,
        ERR
    }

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

    private static final class Output {
        @Option(
                names = "--format",
                paramLabel = "FORMAT",
                description = "Prints results as table (the default), csv, json or markdown.")
        Format format = Format.TABLE;

        @Option(names = "--csv", description = "Short for --format csv.")
        boolean csv;

        @Option(names = "--json", description = "Short for --format json.")
        boolean json;

        @Option(names = "--markdown", description = "Short for --format markdown.")
        boolean markdown;

        Format chosen() {
            if (csv || json) {
                return csv ? Format.CSV : Format.JSON;
            }
            return markdown ? Format.MARKDOWN : format;
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            Driver driver = new LakehouseDriver();
            return new String[] {"Lakehouse " + driver.getMajorVersion() + "." + driver.getMinorVersion()};
        }
    }

    Main(InputStream in, PrintWriter out, PrintWriter err, Set<Channel> terminals) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.terminals = terminals;
    }

    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(System.out, false, UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        // Java cannot tell which streams are terminals, so the launcher does.
        Set<Channel> terminals = EnumSet.allOf(Channel.class);
        terminals.removeIf(channel ->
                !Boolean.getBoolean("lakehouse.terminal." + channel.name().toLowerCase(Locale.ROOT)));
        System.exit(new Main(System.in, out, err, terminals).run(arguments));
    }

    int run(String... arguments) {
        int exitCode = new CommandLine(this)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(out)
                .setErr(err)
                .execute(arguments);
        // A result that did not all arrive, on a full disk or in a closed pipe, is no success.
        return out.checkError() ? Math.max(1, exitCode) : exitCode;
    }

    @Override
    public Integer call() {
        String url = warehouse.startsWith(URL_PREFIX) ? warehouse : URL_PREFIX + warehouse;
        boolean converses = terminals.contains(Channel.IN) && source.sql == null && source.file == null;
        try (Connection connection = new LakehouseDataSource(url).getConnection()) {
            Shell shell = new Shell(connection.unwrap(LakehouseConnection.class), display(converses));
            Thread cleanUp = new Thread(() -> closeAtSignal(connection));
            Runtime.getRuntime().addShutdownHook(cleanUp);
            try {
                int exitCode = converses ? converse(shell, connection) : runScript(shell);
                shell.warnOfOpenTransaction();
                return exitCode;
            } finally {
                forget(cleanUp);
            }
        } catch (SQLException | IOException e) {
            err.println("Error: " + e.getMessage());
            return 1;
        }
    }

    private Display display(boolean converses) {
        Set<Display.Extra> extras = EnumSet.noneOf(Display.Extra.class);
        boolean capable = !"dumb".equals(System.getenv("TERM"));
        if (capable && terminals.contains(Channel.ERR)) {
            extras.add(Display.Extra.PROGRESS);
        }
        if (capable && terminals.contains(Channel.OUT) && System.getenv("NO_COLOR") == null) {
            extras.add(Display.Extra.COLOR);
        }
        return new Display(out, err, extras, output.chosen(), timer == null ? converses : timer);
    }

    private static int converse(Shell shell, Connection connection) throws IOException {
        LineEditor.converse(shell, connection);
        return 0;
    }

    private int runScript(Shell shell) {
        return shell.runScript(this::openScript, source.file == null ? "the input" : source.file.toString()) ? 0 : 1;
    }

    private BufferedReader openScript() throws IOException {
        if (source.sql != null) {
            return new BufferedReader(new StringReader(source.sql));
        }
        return source.file == null ? ScriptText.open(in) : ScriptText.open(source.file);
    }

    /** Cancels the running statement and rolls back, so that no half-written file stays behind. */
    private void closeAtSignal(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            err.println("Error: " + e.getMessage());
        }
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is what ended the script.
        }
    }
}
