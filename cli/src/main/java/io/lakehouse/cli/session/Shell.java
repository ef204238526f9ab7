package io.lakehouse.cli.session;

import io.lakehouse.cli.output.Format;
import io.lakehouse.cli.script.ScriptText;
import io.lakehouse.cli.script.StatementBuffer;
import io.lakehouse.jdbc.LakehouseConnection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Runs scripts and typed input: statements, and the shell's own commands between them. */
public final class Shell {
    private static final int MAX_SCRIPT_DEPTH = 16;

    private final Display display;
    private final StatementRunner statements;
    private int scriptDepth;
    private boolean quit;

    public Shell(LakehouseConnection connection, Display display) {
        this.display = display;
        this.statements = new StatementRunner(connection, display);
    }

    /** Where a script comes from. */
    public interface Script {
        BufferedReader open() throws IOException;
    }

    /** Stops at the first statement that fails, and returns whether none did. */
    public boolean runScript(Script script, String name) {
        try (BufferedReader lines = script.open()) {
            return run(lines, name, line -> "Error in the statement at line " + line + " of " + name);
        } catch (NoSuchFileException e) {
            return fail("Error: there is no file " + name);
        } catch (CharacterCodingException e) {
            return fail("Error: " + name + " is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.");
        } catch (IOException | InvalidPathException e) {
            return fail("Error: cannot read " + name + ": " + e.getMessage());
        }
    }

    /** Runs what the user has entered at the prompt, up to the first statement that fails. */
    public void runTyped(String text) {
        try {
            run(new BufferedReader(new StringReader(text)), "the input", line -> "Error");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops the statement that is running, if any. Any thread may call it. */
    public void cancel() {
        statements.cancel();
    }

    /** Says so if leaving now loses work. */
    public void warnOfOpenTransaction() {
        if (statements.inTransaction()) {
            display.err.println("Warning: the transaction has no COMMIT, so it is rolled back.");
            display.err.flush();
        }
    }

    public boolean hasQuit() {
        return quit;
    }

    private boolean run(BufferedReader lines, String name, IntFunction<String> errorHeading) throws IOException {
        StatementBuffer buffer = new StatementBuffer();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            for (StatementBuffer.Entry entry : buffer.add(line)) {
                if (!run(entry, errorHeading.apply(entry.line()))) {
                    return false;
                }
                if (quit) {
                    return true;
                }
            }
        }
        if (buffer.inComment()) {
            return fail("Error: " + name + " ends inside a /* comment");
        }
        return buffer.flush()
                .map(last -> run(last, errorHeading.apply(last.line())))
                .orElse(true);
    }

    private boolean run(StatementBuffer.Entry entry, String errorHeading) {
        if (!entry.isCommand()) {
            return statements.run(entry.text(), errorHeading);
        }
        List<String> words = List.of(entry.text().replaceFirst("[\\s;]+$", "").split("\\s+", 2));
        Optional<Command> command = Command.named(words.get(0));
        if (command.isEmpty()) {
            return fail(errorHeading + ": there is no command " + words.get(0) + ". Type .help for the list.");
        }
        return run(command.get(), words.size() > 1 ? words.get(1) : "", errorHeading);
    }

    private boolean run(Command command, String argument, String errorHeading) {
        String word = argument.toLowerCase(Locale.ROOT);
        String misuse = errorHeading + ": write " + command.usage();
        switch (command) {
            case HELP -> Stream.of(Command.values()).map(Command::help).forEach(display::note);
            case TABLES, DESCRIBE -> {
                return statements.run(argument.isEmpty() ? "SHOW TABLES" : "DESCRIBE " + argument, errorHeading);
            }
            case MODE -> {
                Optional<Format> format = Stream.of(Format.values())
                        .filter(known -> known.name().equalsIgnoreCase(word))
                        .findFirst();
                display.format = format.orElse(display.format);
                return format.isPresent() || fail(misuse);
            }
            case TIMER -> {
                if (!Set.of("", "on", "off").contains(word)) {
                    return fail(misuse);
                }
                display.timer = word.isEmpty() ? !display.timer : word.equals("on");
            }
            case READ -> {
                return argument.isEmpty() ? fail(misuse) : read(argument.replaceFirst("^(['\"])(.*)\\1$", "$2"));
            }
            case QUIT -> quit = true;
        }
        return true;
    }

    private boolean read(String file) {
        if (scriptDepth == MAX_SCRIPT_DEPTH) {
            return fail("Error: scripts read each other more than " + MAX_SCRIPT_DEPTH + " deep, at " + file);
        }
        scriptDepth++;
        try {
            return runScript(() -> ScriptText.open(Path.of(file)), file);
        } finally {
            scriptDepth--;
        }
    }

    private boolean fail(String message) {
        display.err.println(message);
        display.err.flush();
        return false;
    }
}
