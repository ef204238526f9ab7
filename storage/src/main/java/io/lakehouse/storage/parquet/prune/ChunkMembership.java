package io.lakehouse.storage.parquet.prune;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.FilterKernel;
import io.lakehouse.storage.parquet.column.LeafConversions;
import io.lakehouse.storage.parquet.format.BloomFilter;
import io.lakehouse.storage.parquet.format.XxHash64;
import io.lakehouse.storage.parquet.page.ColumnChunkSource;
import io.lakehouse.storage.parquet.page.PageReader;
import io.lakehouse.storage.parquet.schema.StoredType;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/** Asks a chunk's Bloom filter and dictionary whether it might hold certain values. */
final class ChunkMembership {
    /** With more values than this, a false positive is all but certain. */
    private static final int MAX_BLOOM_PROBES = 500;

    /** A larger dictionary costs about as much as the pages that it could save. */
    private static final int MAX_DICTIONARY_BYTES = 256 * 1024;

    /**
     * A dictionary page is the only one that may be PLAIN in a chunk of codes, but this list cannot tell them apart.
     */
    private static final Set<Encoding> CODES_AND_LEVELS =
            EnumSet.of(Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);

    private final ColumnChunkSource source;
    private final LeafConversions conversions;

    ChunkMembership(ColumnChunkSource source, LeafConversions conversions) {
        this.source = source;
        this.conversions = conversions;
    }

    /** False only if no row passes. Only equality, IN and prefix tests are worth the reads. */
    boolean mightMatch(Filter.Predicate predicate) {
        List<Object> values = equalValues(predicate);
        if (values.isEmpty() && !(predicate instanceof Filter.StartsWith)) {
            return true;
        }
        return (values.isEmpty()
                        || bloomFilterMightHold(values, predicate.field().type()))
                && dictionaryMightMatch(predicate);
    }

    private static List<Object> equalValues(Filter.Predicate predicate) {
        if (predicate instanceof Filter.Comparison comparison && comparison.operator() == Filter.Operator.EQUAL) {
            return List.of(comparison.value());
        }
        return predicate instanceof Filter.In in ? in.values() : List.of();
    }

    private boolean bloomFilterMightHold(List<Object> values, DataType wanted) {
        if (!source.metadata().isSetBloom_filter_offset()
                || values.size() > MAX_BLOOM_PROBES
                || !isStoredAsIs(wanted)) {
            return true;
        }
        List<OptionalLong> hashes = values.stream().map(this::hash).toList();
        if (hashes.contains(OptionalLong.empty())) {
            return true;
        }
        return BloomFilter.read(source.file(), source.metadata().getBloom_filter_offset())
                .map(filter -> hashes.stream().anyMatch(hash -> filter.mightContain(hash.getAsLong())))
                .orElse(true);
    }

    /** Whether a wanted value has the same number or bytes as the stored value that it came from. */
    private boolean isStoredAsIs(DataType wanted) {
        StoredType stored = StoredType.of(source.leaf());
        TypeKind kind = stored.type().kind();
        boolean sameValues = (kind == wanted.kind() && stored.type().scale() == wanted.scale())
                || (kind.isInteger() && wanted.kind().isInteger())
                || (kind.isFloatingPoint() && wanted.kind().isFloatingPoint());
        boolean fixedDecimal = stored.form() == StoredType.Form.BINARY_DECIMAL
                && source.leaf().width() > 0
                && source.leaf().width() <= 2 * Long.BYTES;
        return sameValues && (fixedDecimal || conversions.keepsValues(source.leaf()));
    }

    /** A value that the column cannot hold gets an arbitrary hash, which is safe since no row equals it. */
    private OptionalLong hash(Object value) {
        Type physical = source.leaf().physicalType();
        if (value instanceof Double number) {
            // Zero and NaN each equal several bit patterns.
            if (number == 0 || number.isNaN()) {
                return OptionalLong.empty();
            }
            return hashNumber(
                    physical == Type.FLOAT
                            ? Float.floatToIntBits(number.floatValue())
                            : Double.doubleToLongBits(number));
        }
        if (value instanceof BigDecimal decimal) {
            BigInteger unscaled = decimal.movePointRight(
                            StoredType.of(source.leaf()).type().scale())
                    .toBigInteger();
            if (physical != Type.FIXED_LEN_BYTE_ARRAY) {
                return hashNumber(unscaled.longValue());
            }
            byte[] bytes = new byte[source.leaf().width()];
            BinaryDecimals.encode(
                    unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), bytes, 0, bytes.length);
            return hashBytes(bytes);
        }
        if (value instanceof Number number) {
            return hashNumber(number.longValue());
        }
        if (value instanceof String text) {
            return hashBytes(text.getBytes(UTF_8));
        }
        return value instanceof Bytes bytes ? hashBytes(bytes.array()) : OptionalLong.empty();
    }

    private OptionalLong hashNumber(long bits) {
        return OptionalLong.of(
                source.leaf().width() == Integer.BYTES ? XxHash64.ofInt((int) bits) : XxHash64.ofLong(bits));
    }

    private static OptionalLong hashBytes(byte[] bytes) {
        return OptionalLong.of(XxHash64.of(bytes, 0, bytes.length));
    }

    private boolean dictionaryMightMatch(Filter.Predicate predicate) {
        if (!hasOnlyCodes(source.metadata())) {
            return true;
        }
        Vector physical = PageReader.fetchDictionary(source, MAX_DICTIONARY_BYTES);
        if (physical == null) {
            return true;
        }
        Vector entries = conversions.to(predicate.field().type(), source.leaf()).apply(physical);
        int[] rows = Rows.range(0, entries.size());
        return FilterKernel.compile(predicate).select(entries, rows, rows.length, rows) > 0;
    }

    private static boolean hasOnlyCodes(ColumnMetaData metadata) {
        if (metadata.getEncoding_statsSize() == 0) {
            List<Encoding> encodings = metadata.getEncodings();
            boolean coded =
                    encodings.contains(Encoding.PLAIN_DICTIONARY) || encodings.contains(Encoding.RLE_DICTIONARY);
            return coded && metadata.getType() != Type.BOOLEAN && CODES_AND_LEVELS.containsAll(encodings);
        }
        return metadata.getEncoding_stats().stream()
                .filter(pages -> pages.getPage_type() != PageType.DICTIONARY_PAGE && pages.getCount() > 0)
                .allMatch(pages -> pages.getEncoding() == Encoding.PLAIN_DICTIONARY
                        || pages.getEncoding() == Encoding.RLE_DICTIONARY);
    }
}
