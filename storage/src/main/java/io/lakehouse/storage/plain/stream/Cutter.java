package io.lakehouse.storage.plain.stream;

import io.lakehouse.storage.io.InputFile;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where a large file can be cut into pieces of whole records. It goes through the file once, as far as it is
 * asked, so each cut is exact and knows its line. Thread-safe.
 */
final class Cutter {
    private static final int BLOCK_BYTES = 1 << 20;

    private final TextFile file;
    private final RecordStarts starts;
    private final long firstLine;
    private final long pieceBytes;
    private final List<Cut> cuts = new ArrayList<>();

    record Cut(long offset, long line) {}

    /** The lines before {@code firstLine} are no records, and stay in the first piece. */
    Cutter(TextFile file, long start, RecordStarts starts, long firstLine, long pieceBytes) {
        this.file = file;
        this.starts = starts;
        this.firstLine = firstLine;
        this.pieceBytes = pieceBytes;
        cuts.add(new Cut(start, 1));
    }

    /** Where a piece starts, which may be the end of the file. */
    synchronized Cut cut(int piece) {
        while (cuts.size() <= piece) {
            cuts.add(following(cuts.get(cuts.size() - 1), cuts.size() * pieceBytes));
        }
        return cuts.get(piece);
    }

    private Cut following(Cut last, long earliest) {
        long line = last.line();
        byte previous = 0;
        byte[] block = new byte[BLOCK_BYTES];
        try (InputFile input = file.openStored()) {
            for (long position = last.offset(); position < input.length(); position += block.length) {
                int count = (int) Math.min(block.length, input.length() - position);
                input.readFully(position, block, 0, count);
                for (int i = 0; i < count; i++) {
                    byte current = block[i];
                    if (previous == '\n' || (previous == '\r' && current != '\n')) {
                        line++;
                        if (position + i >= earliest && line > firstLine && starts.startsRecord(current)) {
                            return new Cut(position + i, line);
                        }
                    }
                    if (line >= firstLine) {
                        starts.accept(current);
                    }
                    previous = current;
                }
            }
            return new Cut(input.length(), line);
        }
    }
}
