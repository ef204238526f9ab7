package io.lakehouse.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes a script line by line, and hands out each statement once its semicolon has arrived. */
final class StatementBuffer {
    private final StringBuilder text = new StringBuilder();
    private String awaitedCloser = "";
    private int line;
    private int firstLine;

    /** A statement, and the line of the script on which it starts. */
    record Entry(String sql, int line) {}

    /** The statements that this line completes. */
    List<Entry> add(String input) {
        line++;
        List<Entry> complete = new ArrayList<>();
        int position = 0;
        while (position < input.length()) {
            if (awaitedCloser.isEmpty() && input.charAt(position) == ';') {
                flush().ifPresent(complete::add);
                position++;
            } else {
                int end = scan(input, position);
                if (hasStatement()) {
                    text.append(input, position, end);
                }
                position = end;
            }
        }
        if (hasStatement()) {
            text.append('\n');
        }
        return complete;
    }

    /** Moves past a character, a comment or the rest of a quoted text, and returns where that ends. */
    private int scan(String input, int position) {
        if (!awaitedCloser.isEmpty()) {
            int closer = input.indexOf(awaitedCloser, position);
            if (closer < 0) {
                return input.length();
            }
            int end = closer + awaitedCloser.length();
            awaitedCloser = "";
            return end;
        }
        if (input.startsWith("--", position)) {
            return input.length();
        }
        if (input.startsWith("/*", position)) {
            awaitedCloser = "*/";
            return position + 2;
        }
        char character = input.charAt(position);
        if ("'\"`".indexOf(character) >= 0) {
            awaitedCloser = String.valueOf(character);
        }
        if (!hasStatement() && !Character.isWhitespace(character)) {
            firstLine = line;
        }
        return position + 1;
    }

    /** Whether a statement has begun. White space and comments before it do not count. */
    boolean hasStatement() {
        return firstLine > 0;
    }

    /** Whether the text so far ends inside a comment that was never closed. */
    boolean inComment() {
        return awaitedCloser.equals("*/");
    }

    /** Takes the statement that has begun, for a script whose last one has no semicolon. */
    Optional<Entry> flush() {
        Optional<Entry> entry =
                hasStatement() ? Optional.of(new Entry(text.toString().strip(), firstLine)) : Optional.empty();
        text.setLength(0);
        firstLine = 0;
        return entry;
    }
}
