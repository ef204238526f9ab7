package io.lakehouse.storage.parquet.prune;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ReusableBuffer;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.parquet.column.LeafConversions;
import io.lakehouse.storage.parquet.encoding.ValueDecoder;
import io.lakehouse.storage.parquet.format.Footer;
import io.lakehouse.storage.parquet.page.ColumnChunkSource;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.StoredType;
import io.lakehouse.storage.parquet.schema.StoredType.Form;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decodes the statistics of one chunk and of its pages into the wanted type, leaving out what cannot be trusted. */
public final class ChunkStatistics {
    /** These compared the bytes of a binary decimal in the wrong way. */
    private static final Pattern BAD_DECIMAL_WRITERS = Pattern.compile("parquet-cpp(-arrow)? version [0-3]\\.");

    private final ColumnChunkSource source;
    private final Conversion conversion;
    private final boolean trustsBounds;
    private final boolean signedOrder;

    public ChunkStatistics(ColumnChunkSource source, DataType wanted, Footer footer, LeafConversions conversions) {
        ParquetField leaf = source.leaf();
        Form form = StoredType.of(leaf).form();
        boolean binary = leaf.physicalType() == Type.BYTE_ARRAY || leaf.physicalType() == Type.FIXED_LEN_BYTE_ARRAY;
        boolean badDecimals = form == Form.BINARY_DECIMAL
                && BAD_DECIMAL_WRITERS.matcher(footer.createdBy()).lookingAt();
        this.source = source;
        this.conversion = conversions.to(wanted, leaf);
        this.signedOrder = !binary && form != Form.UNSIGNED;
        this.trustsBounds = conversions.keepsOrder(leaf) && !badDecimals && (signedOrder || footer.declaresOrder(leaf));
    }

    public ColumnStatistics ofChunk() {
        Statistics stored =
                source.metadata().isSetStatistics() ? source.metadata().getStatistics() : new Statistics();
        // The deprecated bounds were found by signed comparison, whatever the type.
        ByteBuffer lower = stored.isSetMin_value() || !signedOrder ? stored.min_value : stored.min;
        ByteBuffer upper = stored.isSetMax_value() || !signedOrder ? stored.max_value : stored.max;
        return create(
                lower,
                upper,
                source.rowCount(),
                stored.isSetNull_count() ? stored.getNull_count() : ColumnStatistics.UNKNOWN_COUNT,
                stored.isSetNan_count() ? stored.getNan_count() : ColumnStatistics.UNKNOWN_COUNT);
    }

    ColumnStatistics ofPage(ColumnIndex index, int page, int rowCount) {
        long nullCount = count(index.getNull_counts(), page);
        if (index.getNull_pages().get(page)) {
            // Some writers flag a page as null when they merely have no statistics for it.
            boolean credible =
                    source.leaf().levels().defined() > 0 && (nullCount == rowCount || !index.isSetNull_counts());
            return credible ? ColumnStatistics.ofConstant(null, rowCount) : ColumnStatistics.UNKNOWN;
        }
        return create(
                index.getMin_values().get(page),
                index.getMax_values().get(page),
                rowCount,
                nullCount,
                count(index.getNan_counts(), page));
    }

    private static long count(@Nullable List<Long> counts, int page) {
        return counts == null || page >= counts.size() ? ColumnStatistics.UNKNOWN_COUNT : counts.get(page);
    }

    private ColumnStatistics create(
            @Nullable ByteBuffer lower, @Nullable ByteBuffer upper, int rowCount, long nullCount, long nanCount) {
        Object least = bound(lower);
        Object greatest = bound(upper);
        boolean ordered = least == null || greatest == null || Values.compare(least, greatest) <= 0;
        return new ColumnStatistics(
                ordered ? least : null,
                ordered ? greatest : null,
                false,
                rowCount,
                source.leaf().levels().defined() == 0 ? 0 : plausible(nullCount, rowCount),
                plausible(nanCount, rowCount));
    }

    private static long plausible(long count, int rowCount) {
        return count >= 0 && count <= rowCount ? count : ColumnStatistics.UNKNOWN_COUNT;
    }

    private @Nullable Object bound(@Nullable ByteBuffer stored) {
        if (stored == null || !trustsBounds) {
            return null;
        }
        int length = stored.remaining();
        byte[] bytes = new byte[length + ReusableBuffer.SLACK];
        stored.duplicate().get(bytes, 0, length);
        Vector physical = physical(bytes, length);
        if (physical == null) {
            return null;
        }
        try {
            Object value = conversion.apply(physical).value(0);
            // Text that was cut inside a character does not survive decoding.
            boolean garbled = value instanceof String text
                    && !ByteBuffer.wrap(text.getBytes(UTF_8)).equals(stored);
            return garbled ? null : value;
        } catch (LakehouseException doesNotFit) {
            return null;
        }
    }

    private @Nullable Vector physical(byte[] bytes, int length) {
        ParquetField leaf = source.leaf();
        if (leaf.physicalType() == Type.BYTE_ARRAY) {
            boolean emptyNumber = length == 0 && StoredType.of(leaf).form() == Form.BINARY_DECIMAL;
            return emptyNumber ? null : new BytesVector(DataType.VARBINARY, 1, new int[] {0, length}, bytes, null);
        }
        if (length != Math.max(1, leaf.width())) {
            return null;
        }
        return ValueDecoder.create(Encoding.PLAIN, leaf.physicalType(), leaf.width(), new ByteReader(bytes, 0, length))
                .read(1);
    }
}
