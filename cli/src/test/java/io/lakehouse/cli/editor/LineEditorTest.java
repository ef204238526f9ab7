package io.lakehouse.cli.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.cli.output.Format;
import io.lakehouse.cli.session.Display;
import io.lakehouse.cli.session.Shell;
import io.lakehouse.jdbc.LakehouseConnection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jline.reader.Candidate;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Parser;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.ExternalTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LineEditorTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final PipedOutputStream keys = new PipedOutputStream();
    private Connection connection;
    private Terminal terminal;

    @TempDir
    Path folder;

    @BeforeEach
    void open() throws Exception {
        connection = DriverManager.getConnection("jdbc:lakehouse:temp:editor");
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE sales AS SELECT 7 AS amount, 8 AS \"unit price\"");
        }
        terminal = new ExternalTerminal("test", "xterm-256color", new PipedInputStream(keys), screen, UTF_8);
        terminal.setSize(Size.of(100, 30));
    }

    @AfterEach
    void close() throws Exception {
        keys.close();
        terminal.close();
        connection.close();
    }

    @Test
    void inputSpansLinesSurvivesErrorsAndIsRemembered() throws Exception {
        CompletableFuture<Void> session = start();
        type("SELEKT;\rselect 'a!\\b', amo\t, unit\t\rfrom sal\t;\rSET s3.secret-access-key = 'hush';\r"
                + "ATTACH 'temp:a?header.X-Key=hush';\rquit\r");
        session.join();
        assertThat(err.toString()).startsWith("Error");
        assertThat(out.toString()).containsPattern("a!\\\\b +\\| +7 \\| +8");
        assertThat(screen.toString(UTF_8)).contains("lakehouse> ", "-> ");
        assertThat(Files.readString(folder.resolve("history")))
                .contains("from sales")
                .doesNotContain("hush");
    }

    @Test
    void aLongStatementShowsProgressAndCanBeCancelled() throws Exception {
        CompletableFuture<Void> session = start();
        type("SELECT sum(x % 7) FROM generate_series(1, 1000000000000) g(x);\r");
        await(() -> err.toString().contains("rows read"));
        terminal.raise(Terminal.Signal.INT);
        type("SELECT 6 * 7;\rquit\r");
        session.join();
        assertThat(err.toString()).containsIgnoringCase("cancel");
        assertThat(out.toString()).contains("42");
    }

    @Test
    void completionFollowsThePlace() {
        assertThat(offers("SELECT * FROM ^"))
                .contains("sales", "main", "read_csv")
                .doesNotContain("WHERE", "amount");
        assertThat(offers("SELECT s.^ FROM main.sales AS s")).containsExactly("amount", "unit price");
        assertThat(offers("SELECT * FROM main.^")).containsExactly("sales");
        assertThat(offers("SELECT * FROM sales wh^")).contains("where", "amount", "upper");
        assertThat(offers("SELECT * FROM sales WHERE ^")).containsExactly("amount", "unit price", "sales");
        assertThat(offers("SELECT * fr^"))
                .filteredOn(name -> name.startsWith("fr"))
                .containsExactly("from");
        assertThat(offers("SELECT date_^")).contains("date_trunc");
        assertThat(offers("SELECT 'a^")).isEmpty();
        assertThat(offers(".ti^")).contains(".timer");
    }

    @Test
    void keywordsAreHighlightedOutsideStrings() {
        String colored =
                new SqlHighlighter().highlight(reader(), "select 'from' x").toAnsi();
        assertThat(colored).matches("\u001b\\[[\\d;]+mselect\u001b\\[0m \u001b\\[32m'from'\u001b\\[0m x");
    }

    /** The caret marks the cursor. */
    private List<String> offers(String input) {
        List<Candidate> candidates = new ArrayList<>();
        new SqlCompleter(new KnownNames(connection))
                .complete(
                        reader(),
                        new InputParser()
                                .parse(input.replace("^", ""), input.indexOf('^'), Parser.ParseContext.COMPLETE),
                        candidates);
        return candidates.stream().map(Candidate::value).toList();
    }

    private LineReader reader() {
        return LineReaderBuilder.builder().terminal(terminal).build();
    }

    private CompletableFuture<Void> start() throws Exception {
        Display display = new Display(
                new PrintWriter(out), new PrintWriter(err), Set.of(Display.Extra.PROGRESS), Format.TABLE, false);
        Shell shell = new Shell(connection.unwrap(LakehouseConnection.class), display);
        CompletableFuture<Void> session = CompletableFuture.runAsync(() -> {
            try {
                new LineEditor(terminal, connection, folder.resolve("history")).converse(shell);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        await(() -> screen.toString(UTF_8).contains("lakehouse> "));
        return session;
    }

    private void type(String text) throws IOException {
        keys.write(text.getBytes(UTF_8));
        keys.flush();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }
}
