package io.lakehouse.storage.plain.csv;

import java.io.IOException;
import java.io.Reader;

/** Text without the blank lines at its end. It holds back each run of them until something follows. */
final class WithoutBlankEnd extends Reader {
    private final Reader source;
    private final char[] block = new char[8192];
    private final StringBuilder text = new StringBuilder();
    private int position;
    /** Where the part of the text starts that is held back: a line break, and then only white space. */
    private int limit;

    WithoutBlankEnd(Reader source) {
        this.source = source;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        while (position == limit) {
            if (!fill()) {
                return -1;
            }
        }
        int count = Math.min(length, limit - position);
        text.getChars(position, position + count, buffer, offset);
        position += count;
        return count;
    }

    private boolean fill() throws IOException {
        int count = source.read(block);
        if (count < 0) {
            return false;
        }
        text.delete(0, limit);
        position = 0;
        int held = text.length();
        text.append(block, 0, count);
        int end = count;
        while (end > 0 && block[end - 1] <= ' ') {
            end--;
        }
        if (end == 0 && held > 0) {
            limit = 0;
            return true;
        }
        while (end < count && block[end] != '\n' && block[end] != '\r') {
            end++;
        }
        limit = held + end;
        return true;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
