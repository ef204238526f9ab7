package io.lakehouse.cli.editor;

import io.lakehouse.cli.script.SqlScanner;
import io.lakehouse.cli.script.StatementBuffer;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine whether Enter ends the input or starts another line of it, and which word Tab completes. */
final class InputParser implements Parser {
    @Override
    public ParsedLine parse(String input, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE) {
            StatementBuffer buffer = new StatementBuffer();
            input.lines().forEach(buffer::add);
            if (!buffer.isEmpty()) {
                throw new EOFError(-1, -1, "The statement has no semicolon yet");
            }
        }
        int start = Math.min(cursor, input.length());
        while (start > 0 && SqlScanner.isWordPart(input.charAt(start - 1))) {
            start--;
        }
        boolean command = start == 1 && input.charAt(0) == '.';
        return new WordAtCursor(input, cursor, input.substring(command ? 0 : start, Math.min(cursor, input.length())));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    /** The part of a word that lies before the cursor. */
    private record WordAtCursor(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        /** Quotes a name that could not stand bare. */
        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            String name = candidate.toString();
            boolean bare = name.startsWith(".") || name.codePoints().allMatch(SqlScanner::isWordPart);
            return bare || !complete ? name : '"' + name.replace("\"", "\"\"") + '"';
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
