package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.Expansion;
import io.lakehouse.storage.compression.Decompressor;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.orc.stream.OrcStream;
import io.lakehouse.storage.orc.stream.StreamCodec;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The end of a file: stripe statistics, the footer, an uncompressed postscript, and one byte with its length. */
final class FileTail {
    private static final int MAX_METADATA_BYTES = Math.min(256 << 20, Expansion.MAX_BYTES / 2);
    private static final int MAX_BLOCK_BYTES = 1 << 23;
    private static final int MAX_POSTSCRIPT_BYTES = 255;

    private static final int POSTSCRIPT_FOOTER_LENGTH = 1;
    private static final int POSTSCRIPT_COMPRESSION = 2;
    private static final int POSTSCRIPT_BLOCK_SIZE = 3;
    private static final int POSTSCRIPT_VERSION = 4;
    private static final int POSTSCRIPT_METADATA_LENGTH = 5;
    private static final int POSTSCRIPT_WRITER_VERSION = 6;
    private static final int POSTSCRIPT_MAGIC = 8000;

    private static final int FOOTER_STRIPES = 3;
    private static final int FOOTER_TYPES = 4;
    private static final int FOOTER_METADATA = 5;
    private static final int FOOTER_ROW_COUNT = 6;
    private static final int FOOTER_WRITER = 9;
    private static final int FOOTER_ENCRYPTION = 10;
    private static final int FOOTER_CALENDAR = 11;

    private static final int STRIPE_OFFSET = 1;
    private static final int STRIPE_INDEX_LENGTH = 2;
    private static final int STRIPE_DATA_LENGTH = 3;
    private static final int STRIPE_FOOTER_LENGTH = 4;
    private static final int STRIPE_ROW_COUNT = 5;

    private static final int METADATA_STRIPES = 1;
    private static final int JAVA_WRITER = 0;
    private static final int UNKNOWN_CALENDAR = 0;
    private static final int JULIAN_GREGORIAN = 1;

    /** By their number in the postscript, after 0 for none. */
    private static final List<Decompressor> CODECS = List.of(
            Decompressor.DEFLATE,
            Decompressor.SNAPPY,
            Decompressor.LZO,
            Decompressor.LZ4,
            Decompressor.ZSTD,
            Decompressor.BROTLI);

    private final InputFile file;
    private final Message postscript;
    private final StreamCodec codec;
    private final long footerOffset;
    private final Message footer;
    private final OrcField root;
    private final List<StripeLocation> stripes = new ArrayList<>();
    private @Nullable List<Message> stripeStatistics;

    /** {@code number} counts empty stripes too, as the stripe statistics do. */
    record StripeLocation(RowGroup rowGroup, int number, long offset, long footerOffset, long footerLength) {}

    FileTail(InputFile file) {
        this.file = file;
        byte[] end = new byte[(int) Math.min(file.length(), MAX_POSTSCRIPT_BYTES + 1)];
        file.readFully(file.length() - end.length, end, 0, end.length);
        Damage.check(end.length > 0 && (end[end.length - 1] & 0xFF) < end.length, "it is too short to be ORC");
        int length = end[end.length - 1] & 0xFF;
        postscript = new Message(new ByteReader(end, end.length - 1 - length, length));
        Damage.check(
                postscript.text(POSTSCRIPT_MAGIC).equals("ORC"),
                "it does not end as ORC does, so it is cut short or of another format");
        List<Integer> version = postscript.sizes(POSTSCRIPT_VERSION);
        if (!version.isEmpty() && version.get(0) != 0) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "its ORC version " + version + " is not supported");
        }
        codec = codec(postscript);
        footerOffset = file.length() - 1 - length - postscript.size(POSTSCRIPT_FOOTER_LENGTH);
        footer = fetchMessage(footerOffset, postscript.size(POSTSCRIPT_FOOTER_LENGTH));
        if (footer.has(FOOTER_ENCRYPTION)) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "it is encrypted");
        }
        root = OrcField.parseRoot(footer.messages(FOOTER_TYPES));
        locateStripes();
    }

    private static StreamCodec codec(Message postscript) {
        int kind = postscript.size(POSTSCRIPT_COMPRESSION);
        int blockSize = postscript.size(POSTSCRIPT_BLOCK_SIZE);
        Damage.check(
                kind <= CODECS.size() && (kind == 0 || blockSize <= MAX_BLOCK_BYTES), "its compression is unknown");
        return new StreamCodec(kind == 0 ? null : CODECS.get(kind - 1), blockSize);
    }

    private void locateStripes() {
        List<Message> stored = footer.messages(FOOTER_STRIPES);
        long firstRow = 0;
        for (int number = 0; number < stored.size(); number++) {
            Message stripe = stored.get(number);
            int rowCount = stripe.size(STRIPE_ROW_COUNT);
            long offset = stripe.number(STRIPE_OFFSET);
            long streamsEnd = offset + stripe.number(STRIPE_INDEX_LENGTH) + stripe.number(STRIPE_DATA_LENGTH);
            if (rowCount > 0) {
                RowGroup rowGroup = new RowGroup(stripes.size(), firstRow, rowCount);
                stripes.add(
                        new StripeLocation(rowGroup, number, offset, streamsEnd, stripe.number(STRIPE_FOOTER_LENGTH)));
            }
            firstRow += rowCount;
        }
        Damage.check(firstRow == footer.number(FOOTER_ROW_COUNT), "the stripes do not add up to the file's row count");
    }

    OrcField root() {
        return root;
    }

    List<StripeLocation> stripes() {
        return stripes;
    }

    Map<String, String> metadata() {
        return footer.pairs(FOOTER_METADATA);
    }

    /** The first writers compared strings by UTF-16, and merged their bounds wrongly. */
    boolean hasSoundStringBounds() {
        return postscript.number(POSTSCRIPT_WRITER_VERSION) > 0;
    }

    /** Iceberg stores Gregorian days, but leaves the Java library to declare its default, the legacy calendar. */
    boolean hasLegacyCalendar() {
        long calendar = footer.number(FOOTER_CALENDAR);
        boolean declared = calendar == JULIAN_GREGORIAN
                || (calendar == UNKNOWN_CALENDAR && footer.number(FOOTER_WRITER) == JAVA_WRITER);
        return declared && root.children().stream().allMatch(column -> column.id() == Field.NO_ID);
    }

    synchronized Optional<Message> fetchStatistics(StripeLocation stripe) {
        if (stripeStatistics == null) {
            int length = postscript.size(POSTSCRIPT_METADATA_LENGTH);
            stripeStatistics = fetchMessage(footerOffset - length, length).messages(METADATA_STRIPES);
        }
        return stripe.number() < stripeStatistics.size()
                ? Optional.of(stripeStatistics.get(stripe.number()))
                : Optional.empty();
    }

    OrcStream openStream(long offset, long length) {
        file.prefetch(List.of(new ByteRange(offset, offset + length)));
        return new OrcStream(file, codec, offset, length);
    }

    Message fetchMessage(long offset, long length) {
        try (OrcStream stream = openStream(offset, length)) {
            return new Message(stream.readAll(MAX_METADATA_BYTES));
        }
    }
}
