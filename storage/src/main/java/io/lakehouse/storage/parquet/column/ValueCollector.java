package io.lakehouse.storage.parquet.column;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.NullSpreading;
import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import io.lakehouse.storage.parquet.encoding.ValueDecoder;
import io.lakehouse.storage.parquet.page.DataPage;
import io.lakehouse.storage.parquet.page.PageReader;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the non-null values of one batch from the pages that it spans, in the wanted type.
 *
 * <p>The dictionary is converted once. Codes are kept as they are until the batch is taken, so a batch of strings from
 * dictionary pages becomes one {@link DictionaryVector}.
 */
final class ValueCollector {
    /** If at least one code in this many is wanted, unpacking them all in bulk beats picking each out. */
    private static final int DENSE_SELECTION = 2;

    private final ParquetField leaf;
    private final DataType type;
    private final Conversion conversion;
    private final PageReader pages;
    private final List<Vector> parts = new ArrayList<>();

    private @Nullable Vector dictionary;
    private int[] codes = new int[0];
    private int codeCount;

    private @Nullable DataPage page;
    private boolean coded;
    private @Nullable HybridDecoder codeDecoder;
    private @Nullable ValueDecoder valueDecoder;

    ValueCollector(ParquetField leaf, DataType type, Conversion conversion, PageReader pages) {
        this.leaf = leaf;
        this.type = type;
        this.conversion = conversion;
        this.pages = pages;
    }

    /** Decoders are made on first use, since a page of nulls may not even hold an encoding's header. */
    void startPage(DataPage next) {
        page = next;
        coded = next.encoding() == Encoding.RLE_DICTIONARY || next.encoding() == Encoding.PLAIN_DICTIONARY;
        codeDecoder = null;
        valueDecoder = null;
    }

    void read(int count) {
        if (count == 0) {
            return;
        }
        if (coded) {
            reserveCodes(count);
            codeDecoder().read(codes, codeCount, count);
            codeCount += count;
        } else {
            addPart(valueDecoder().read(count));
        }
    }

    /** See {@link ValueDecoder#readSelected}. */
    void readSelected(int count, int[] positions, int selected) {
        if (selected == count) {
            read(count);
        } else if (selected == 0) {
            skip(count);
        } else if (coded && count <= DENSE_SELECTION * selected) {
            reserveCodes(count);
            codeDecoder().read(codes, codeCount, count);
            keepCodes(positions, selected);
        } else if (coded) {
            reserveCodes(selected);
            codeDecoder().readSelected(count, positions, selected, codes, codeCount);
            codeCount += selected;
        } else {
            addPart(valueDecoder().readSelected(count, positions, selected));
        }
    }

    void skip(int count) {
        if (count == 0) {
            return;
        }
        if (coded) {
            codeDecoder().skip(count);
        } else {
            valueDecoder().skip(count);
        }
    }

    /** The values read since the last call, put into the rows that {@code validity} sets. */
    Vector take(long @Nullable [] validity, int rowCount) {
        flushCodes();
        Vector values;
        if (parts.size() == 1) {
            values = parts.get(0);
        } else {
            VectorBuilder joined = VectorBuilder.create(type, rowCount);
            parts.forEach(joined::appendAll);
            values = joined.build();
        }
        parts.clear();
        return NullSpreading.spread(values, validity, rowCount);
    }

    private void addPart(Vector physical) {
        flushCodes();
        parts.add(conversion.apply(physical));
    }

    /** Compacts the codes that were just read. That works in place, since no position is below its index. */
    private void keepCodes(int[] positions, int selected) {
        for (int i = 0; i < selected; i++) {
            codes[codeCount + i] = codes[codeCount + positions[i]];
        }
        codeCount += selected;
    }

    private void reserveCodes(int count) {
        if (count > codes.length - codeCount) {
            codes = Arrays.copyOf(codes, Math.max(codeCount + count, 2 * codeCount));
        }
    }

    private void flushCodes() {
        if (codeCount == 0) {
            return;
        }
        Vector entries = dictionary();
        checkCodes(codes, codeCount, entries.size());
        if (type.layout() == Layout.BYTES) {
            parts.add(DictionaryVector.of(codeCount, codes, entries, null));
            codes = new int[0];
        } else {
            parts.add(entries.gather(codes, codeCount));
        }
        codeCount = 0;
    }

    /** Free of branches, so that the compiler checks several codes at once. */
    private static void checkCodes(int[] codes, int count, int dictionarySize) {
        int last = dictionarySize - 1;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= codes[i] | (last - codes[i]);
        }
        Damage.check(signs >= 0, "a code lies outside its dictionary");
    }

    private Vector dictionary() {
        if (dictionary == null) {
            Vector physical = pages.dictionary();
            if (physical == null) {
                throw Damage.of("a page refers to a dictionary that is missing");
            }
            dictionary = conversion.apply(physical);
        }
        return dictionary;
    }

    private HybridDecoder codeDecoder() {
        if (codeDecoder == null) {
            ByteReader input = requireNonNull(page).values();
            codeDecoder = new HybridDecoder(input, input.readUnsignedByte());
        }
        return codeDecoder;
    }

    private ValueDecoder valueDecoder() {
        if (valueDecoder == null) {
            DataPage present = requireNonNull(page);
            valueDecoder = ValueDecoder.create(present.encoding(), leaf.physicalType(), leaf.width(), present.values());
        }
        return valueDecoder;
    }
}
