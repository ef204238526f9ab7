package io.lakehouse.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Takes a script line by line, and hands out each statement once its semicolon has arrived. */
public final class StatementBuffer {
    private static final Pattern COMMAND = Pattern.compile("(?i)\\s*(?:[.\\\\][a-z?].*|(?:quit|exit|help)[\\s;]*)");

    private final SqlScanner scanner = new SqlScanner();
    private final StringBuilder text = new StringBuilder();
    private int line;
    private int firstLine;

    /**
     * A statement, and the line of the script on which it starts.
     *
     * @param isCommand whether it is a line for the shell itself, such as {@code .timer on}
     */
    public record Entry(String text, int line, boolean isCommand) {}

    /** The statements that this line completes. */
    public List<Entry> add(String input) {
        line++;
        if (isEmpty() && COMMAND.matcher(input).matches()) {
            return List.of(new Entry(input.strip(), line, true));
        }
        List<Entry> complete = new ArrayList<>();
        String piece = input + "\n";
        for (SqlScanner.Token token : scanner.scan(piece)) {
            if (token.kind() == SqlScanner.Kind.SEMICOLON) {
                flush().ifPresent(complete::add);
            } else if (firstLine > 0 || token.isSignificant()) {
                firstLine = firstLine > 0 ? firstLine : line;
                text.append(piece, token.start(), token.end());
            }
        }
        return complete;
    }

    /** Whether no statement or comment is waiting for its end. */
    public boolean isEmpty() {
        return firstLine == 0 && !inComment();
    }

    /** Whether the text so far ends inside a comment that was never closed. */
    public boolean inComment() {
        return scanner.inComment();
    }

    /** Takes the statement that has begun, for a script whose last one has no semicolon. */
    public Optional<Entry> flush() {
        Optional<Entry> entry =
                firstLine > 0 ? Optional.of(new Entry(text.toString().strip(), firstLine, false)) : Optional.empty();
        text.setLength(0);
        firstLine = 0;
        return entry;
    }
}
