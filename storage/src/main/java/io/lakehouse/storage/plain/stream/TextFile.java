package io.lakehouse.storage.plain.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A file of text, whose compression and encoding its first bytes tell. Immutable. */
public final class TextFile {
    private static final long PIECE_BYTES = 8L << 20;
    private static final int START_BYTES = 512;
    private static final int GUESSED_COMPRESSION_RATIO = 4;
    private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
    /** Byte order marks in hexadecimal, each before any that it starts with. */
    private static final List<Map.Entry<String, Charset>> MARKS = List.of(
            Map.entry("efbbbf", UTF_8),
            Map.entry("fffe0000", UTF_32LE),
            Map.entry("0000feff", Charset.forName("UTF-32BE")),
            Map.entry("fffe", StandardCharsets.UTF_16LE),
            Map.entry("feff", StandardCharsets.UTF_16BE));

    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "504b0304", "a ZIP archive or an Excel workbook. Unpack it, or save it as CSV",
            "d0cf11e0", "an Excel workbook. Save it as CSV",
            "5041523115", "a Parquet file. Use read_parquet, or FORMAT parquet",
            "fd377a58", "compressed with xz. Unpack it, or use gzip or zstd",
            "314159265359", "compressed with bzip2. Unpack it, or use gzip or zstd");

    private final ObjectStore store;
    private final StoredObject object;
    private final StreamCompression compression;
    private final Charset charset;
    private final int markLength;

    /**
     * Some whole records, being read.
     *
     * @param firstLine the line of the file at which the reader starts
     * @param last whether it ends where the file does
     */
    public record Piece(Reader reader, long firstLine, boolean last) {}

    /** A byte order mark wins over the given encoding. With neither, the file is UTF-8, or evidently UTF-16. */
    public TextFile(ObjectStore store, StoredObject object, Optional<Charset> encoding) {
        this.store = store;
        this.object = object;
        try (InputFile input = openStored()) {
            this.compression = StreamCompression.ofStored(input);
        }
        byte[] start = start();
        String hex = HexFormat.of().formatHex(start);
        OTHER_FORMATS.forEach((signature, description) -> {
            if (hex.startsWith(signature) || (hex.startsWith("425a68") && hex.startsWith(signature, 8))) {
                throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, location() + " is " + description);
            }
        });
        Optional<Map.Entry<String, Charset>> mark =
                MARKS.stream().filter(entry -> hex.startsWith(entry.getKey())).findFirst();
        Optional<Charset> wide = unmarkedUtf16(start);
        this.markLength = mark.map(entry -> entry.getKey().length() / 2).orElse(0);
        this.charset = mark.map(Map.Entry::getValue)
                .or(() -> encoding.filter(given -> !given.equals(StandardCharsets.UTF_16) || wide.isEmpty()))
                .or(() -> wide)
                .orElse(UTF_8);
    }

    private byte[] start() {
        try (InputStream stream = compression.open(openStored())) {
            return stream.readNBytes(START_BYTES);
        } catch (IOException e) {
            throw StreamCompression.damaged(e).at(location());
        }
    }

    /** In UTF-16, every separator, digit and Latin letter has a zero byte, always on the same side. */
    private static Optional<Charset> unmarkedUtf16(byte[] start) {
        int[] zeros = new int[2];
        for (int i = 0; i < start.length; i++) {
            zeros[i % 2] += start[i] == 0 ? 1 : 0;
        }
        int most = Math.max(zeros[0], zeros[1]);
        if (most < 2 || most * 8 < start.length || Math.min(zeros[0], zeros[1]) * 4 > most) {
            return Optional.empty();
        }
        return Optional.of(zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
    }

    public String location() {
        return object.location();
    }

    /** About how many characters there are. */
    public long estimatedLength() {
        return object.length() * (compression == StreamCompression.NONE ? 1 : GUESSED_COMPRESSION_RATIO);
    }

    /** All of the text. Give the reader's failures to {@link #failure}. */
    public Piece whole() {
        try {
            InputStream stream = compression.open(openStored());
            stream.skipNBytes(markLength);
            return new Piece(new StrictReader(stream, charset), 1, true);
        } catch (IOException e) {
            throw failure(e).at(location());
        }
    }

    /** Openers of pieces that threads can read side by side; just one unless the file is large, plain UTF-8. */
    public List<Supplier<Piece>> pieces(RecordStarts starts, long firstLine) {
        int count = Math.toIntExact(object.length() / PIECE_BYTES);
        if (count < 2 || compression != StreamCompression.NONE || !charset.equals(UTF_8)) {
            return List.of(this::whole);
        }
        Cutter cutter = new Cutter(this, markLength, starts, firstLine, PIECE_BYTES);
        return IntStream.range(0, count)
                .<Supplier<Piece>>mapToObj(piece -> () -> {
                    Cutter.Cut start = cutter.cut(piece);
                    long end = piece == count - 1
                            ? object.length()
                            : cutter.cut(piece + 1).offset();
                    InputStream range = new RangeStream(openStored(), start.offset(), end);
                    return new Piece(new StrictReader(range, charset), start.line(), end == object.length());
                })
                .toList();
    }

    InputFile openStored() {
        InputFile input = store.open(location(), object.version());
        if (input.length() != object.length()) {
            input.close();
            throw new LakehouseException(ErrorCode.IO, location() + " changed while it was being read");
        }
        return input;
    }

    /** What a reader's failure means to the user. The caller adds the place. */
    public LakehouseException failure(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The text is not " + charset + ". Name its encoding with the option encoding, such as"
                            + " 'windows-1252' or 'Shift_JIS', or save it as UTF-8.",
                    cause);
        }
        return StreamCompression.damaged(cause);
    }

    /** A place for a message. */
    public String place(long line) {
        return location() + ", line " + line;
    }
}
