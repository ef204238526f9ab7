package io.lakehouse.cli.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.cli.session.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Prompts for input on a terminal, and hands each finished piece of it to the shell. */
public final class LineEditor {
    private static final String PROMPT = "lakehouse> ";
    private static final String CONTINUATION_PROMPT = "        -> ";
    private static final int HISTORY_ENTRIES = 5000;

    private final Terminal terminal;
    private final KnownNames names;
    private final LineReader reader;

    LineEditor(Terminal terminal, Connection connection, Path history) {
        this.terminal = terminal;
        this.names = new KnownNames(connection);
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("lakehouse")
                .parser(new InputParser())
                .completer(new SqlCompleter(names))
                .completionMatcher(new PrefixMatcher())
                .history(new PrivateHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, CONTINUATION_PROMPT)
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                .option(LineReader.Option.INSERT_TAB, true)
                // Else JLine takes ! for a reference to the history, and drops backslashes.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
        if (System.getenv("NO_COLOR") == null) {
            builder.highlighter(new SqlHighlighter());
        }
        if (PrivateHistory.prepare(history)) {
            builder.variable(LineReader.HISTORY_FILE, history);
        }
        this.reader = builder.build();
    }

    /** Converses on the terminal of this process, until the user quits. */
    public static void converse(Shell shell, Connection connection) throws IOException {
        String chosen = System.getenv("LAKEHOUSE_HISTORY");
        Path history =
                chosen == null ? Path.of(System.getProperty("user.home"), ".lakehouse_history") : Path.of(chosen);
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .graphemeCluster(false)
                .encoding(UTF_8)
                .build()) {
            new LineEditor(terminal, connection, history).converse(shell);
        }
    }

    void converse(Shell shell) throws IOException {
        // While it reads, JLine takes the signal itself.
        terminal.handle(Terminal.Signal.INT, signal -> shell.cancel());
        terminal.writer().println("End each statement with a semicolon. Type .help for help, or quit to leave.");
        terminal.flush();
        try {
            while (!shell.hasQuit()) {
                shell.runTyped(read());
                names.forget();
            }
        } catch (EndOfFileException e) {
            // Ctrl-D leaves, as quit does.
        } finally {
            reader.getHistory().save();
        }
    }

    /** Ctrl-C discards what was typed. */
    private String read() {
        try {
            return reader.readLine(PROMPT);
        } catch (UserInterruptException e) {
            return "";
        }
    }
}
