package io.lakehouse.storage.plain.csv;

import java.io.IOException;
import java.io.Reader;

/**
 * Rewrites quoted fields that use an escape character, as Spark and MySQL write them, into ones with doubled quotes.
 */
final class EscapeTranslator extends Reader {
    private static final int NONE = -2;

    private final Reader source;
    private final Dialect dialect;
    private final char[] block = new char[8192];
    private int position;
    private int limit;
    private int pending = NONE;
    private boolean quoted;
    private boolean mayOpen = true;

    EscapeTranslator(Reader source, Dialect dialect) {
        this.source = source;
        this.dialect = dialect;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = 0;
        do {
            int next = translate();
            if (next < 0) {
                return count == 0 ? -1 : count;
            }
            buffer[offset + count++] = (char) next;
        } while (count < length && position < limit);
        return count;
    }

    private int translate() throws IOException {
        if (pending != NONE) {
            int held = pending;
            pending = NONE;
            return held;
        }
        int current = take();
        if (quoted && current == dialect.escape()) {
            int escaped = take();
            pending = escaped == dialect.escape() ? NONE : escaped;
            return escaped == dialect.quote() ? escaped : current;
        }
        if (current != dialect.quote()) {
            boolean padding = dialect.padded() && mayOpen && current == ' ';
            mayOpen = padding
                    || current == '\n'
                    || current == '\r'
                    || dialect.delimiter().indexOf(current) >= 0;
        } else if (quoted || mayOpen) {
            quoted = !quoted;
            mayOpen = true;
        }
        return current;
    }

    private int take() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, source.read(block));
        }
        return position < limit ? block[position++] : -1;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
