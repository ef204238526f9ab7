package io.lakehouse.storage.plain.stream;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdInputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.plain.option.FileOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compression of a whole file. */
public enum StreamCompression {
    NONE,
    GZIP,
    ZSTD;

    private static final int BUFFER_BYTES = 64 << 10;
    private static final Pattern SUFFIX = Pattern.compile("(?i)\\.(gz|gzip|zst|zstd)$");

    private static StreamCompression ofContent(String start) {
        if (start.startsWith("1f8b")) {
            return GZIP;
        }
        return start.startsWith("28b52ffd") ? ZSTD : NONE;
    }

    /** By the first bytes of a stored file. */
    public static StreamCompression ofStored(InputFile input) {
        byte[] start = new byte[(int) Math.min(Integer.BYTES, input.length())];
        input.readFully(0, start, 0, start.length);
        return ofContent(HexFormat.of().formatHex(start));
    }

    public static StreamCompression ofName(String location) {
        Matcher suffix = SUFFIX.matcher(location);
        if (!suffix.find()) {
            return NONE;
        }
        return suffix.group(1).toLowerCase(Locale.ROOT).startsWith("g") ? GZIP : ZSTD;
    }

    /** What the option says, if it says anything. */
    public static Optional<StreamCompression> of(FileOptions options) {
        return options.choice("compression", "auto", "none", "uncompressed", "gzip", "zstd")
                .filter(word -> !word.equals("auto"))
                .map(word -> word.equals("uncompressed") ? NONE : valueOf(word.toUpperCase(Locale.ROOT)));
    }

    public static String withoutSuffix(String location) {
        return SUFFIX.matcher(location).replaceFirst("");
    }

    public static LakehouseException damaged(IOException cause) {
        return new LakehouseException(
                ErrorCode.CORRUPT_DATA, "The compressed data is damaged or cut short: " + cause.getMessage(), cause);
    }

    /** The content of a file. Closing the stream closes the file, and so does a failure here. */
    public InputStream open(InputFile input) throws IOException {
        RangeStream stored = new RangeStream(input, 0, input.length());
        try {
            return decompress(stored);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private InputStream decompress(InputStream stored) throws IOException {
        return switch (this) {
            case NONE -> stored;
            case GZIP -> new GZIPInputStream(stored, BUFFER_BYTES);
            case ZSTD ->
                new ZstdInputStream(stored) {
                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        try {
                            return super.read(buffer, offset, length);
                        } catch (MalformedInputException | IndexOutOfBoundsException e) {
                            throw new IOException(e.getMessage(), e);
                        }
                    }
                };
        };
    }

    OutputStream compress(OutputStream stored) throws IOException {
        return switch (this) {
            case NONE -> stored;
            case GZIP -> new GZIPOutputStream(stored, BUFFER_BYTES);
            case ZSTD -> new ZstdOutputStream(stored);
        };
    }
}
