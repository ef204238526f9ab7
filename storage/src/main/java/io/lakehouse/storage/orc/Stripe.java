package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.convert.LegacyCalendar;
import io.lakehouse.storage.orc.FileTail.StripeLocation;
import io.lakehouse.storage.orc.stream.IntegerRuns;
import io.lakehouse.storage.orc.stream.OrcStream;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One stripe's footer, and the streams that have been opened from it. Not thread-safe. */
final class Stripe implements AutoCloseable {
    private static final int FOOTER_STREAMS = 1;
    private static final int FOOTER_ENCODINGS = 2;
    private static final int FOOTER_TIME_ZONE = 3;
    private static final int STREAM_KIND = 1;
    private static final int STREAM_COLUMN = 2;
    private static final int STREAM_LENGTH = 3;
    private static final int ENCODING_KIND = 1;
    private static final int ENCODING_DICTIONARY_SIZE = 2;

    /** An encoding's number is the sum of these. */
    private static final int DICTIONARY = 1;

    private static final int SECOND_VERSION = 2;

    private final FileTail tail;
    private final Message footer;
    private final List<Message> encodings;
    private final Map<StreamName, Extent> extents = new HashMap<>();
    private final List<OrcStream> opened = new ArrayList<>();

    /** The kinds of stream that hold data. */
    enum StreamKind {
        PRESENT(0),
        DATA(1),
        LENGTH(2),
        DICTIONARY_DATA(3),
        SECONDARY(5);

        private final int number;

        StreamKind(int number) {
            this.number = number;
        }
    }

    private record StreamName(int column, int kind) {}

    private record Extent(long offset, long length) {}

    Stripe(FileTail tail, StripeLocation location) {
        this.tail = tail;
        this.footer = tail.fetchMessage(location.footerOffset(), location.footerLength());
        this.encodings = footer.messages(FOOTER_ENCODINGS);
        long offset = location.offset();
        for (Message stream : footer.messages(FOOTER_STREAMS)) {
            long length = stream.number(STREAM_LENGTH);
            Damage.check(length >= 0 && length <= location.footerOffset() - offset, "a stream runs past its stripe");
            extents.put(
                    new StreamName(stream.size(STREAM_COLUMN), stream.size(STREAM_KIND)), new Extent(offset, length));
            offset += length;
        }
    }

    boolean has(OrcField field, StreamKind kind) {
        return extent(field, kind).length() > 0;
    }

    /** Writers may leave out a stream that is empty. */
    OrcStream open(OrcField field, StreamKind kind) {
        Extent extent = extent(field, kind);
        OrcStream stream = tail.openStream(extent.offset(), extent.length());
        opened.add(stream);
        return stream;
    }

    IntegerRuns signed(OrcField field, StreamKind kind) {
        return IntegerRuns.signed(open(field, kind), version(field));
    }

    IntegerRuns unsigned(OrcField field, StreamKind kind) {
        return IntegerRuns.unsigned(open(field, kind), version(field));
    }

    boolean hasDictionary(OrcField field) {
        return (encoding(field).size(ENCODING_KIND) & DICTIONARY) != 0;
    }

    int dictionarySize(OrcField field) {
        return encoding(field).size(ENCODING_DICTIONARY_SIZE);
    }

    /** The zone that timestamps without one were taken to be in; UTC if the writer did not say. */
    ZoneId writerZone() {
        String name = footer.text(FOOTER_TIME_ZONE);
        return name.isEmpty() ? ZoneOffset.UTC : LegacyCalendar.writerZone(name);
    }

    boolean hasLegacyCalendar() {
        return tail.hasLegacyCalendar();
    }

    private Extent extent(OrcField field, StreamKind kind) {
        return extents.getOrDefault(new StreamName(field.column(), kind.number), new Extent(0, 0));
    }

    private IntegerRuns.Version version(OrcField field) {
        return (encoding(field).size(ENCODING_KIND) & SECOND_VERSION) == 0
                ? IntegerRuns.Version.FIRST
                : IntegerRuns.Version.SECOND;
    }

    private Message encoding(OrcField field) {
        Damage.check(field.column() < encodings.size(), "a column has no encoding");
        Message encoding = encodings.get(field.column());
        Damage.check(encoding.size(ENCODING_KIND) <= DICTIONARY + SECOND_VERSION, "a column's encoding is unknown");
        return encoding;
    }

    @Override
    public void close() {
        opened.forEach(OrcStream::close);
    }
}
