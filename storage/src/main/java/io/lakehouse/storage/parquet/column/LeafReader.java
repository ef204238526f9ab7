package io.lakehouse.storage.parquet.column;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.Expansion;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import io.lakehouse.storage.parquet.page.DataPage;
import io.lakehouse.storage.parquet.page.PageReader;
import io.lakehouse.storage.parquet.schema.Levels;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A primitive inside a struct, list or map. Reading some rows gives their values, and keeps the levels of all their
 * entries, from which the fields around the primitive are assembled.
 */
final class LeafReader {
    private static final int WINDOW = Batch.TARGET_SIZE;

    /** Long runs of levels take no room in a file, so a tiny file could otherwise ask for any amount of memory. */
    private static final int MAX_BATCH_ENTRIES = Expansion.MAX_BYTES / Long.BYTES;

    private final PageReader pages;
    private final ValueCollector values;
    private final Levels levels;

    private @Nullable DataPage page;
    private int undecodedInPage;
    private int decoderRow;

    /** Levels that are decoded but not consumed. They all belong to the present page. */
    private final int[] nextRepetitions = new int[WINDOW];

    private final int[] nextDefinitions = new int[WINDOW];
    private int windowStart;
    private int windowEnd;

    private byte[] repetitions = new byte[0];
    private byte[] definitions = new byte[0];
    private int entryCount;

    /** The slots that a field has in the rows last read, and which of them are not null. */
    record Slots(int count, long @Nullable [] validity) {}

    LeafReader(PageReader pages, ValueCollector values, Levels levels) {
        this.pages = pages;
        this.values = values;
        this.levels = levels;
    }

    /** Reads rows that lie at or after those read before. */
    void read(int firstRow, int rowCount) {
        entryCount = 0;
        if (rowCount == 0) {
            return;
        }
        int pageRow = pages.skipTo(firstRow);
        if (pageRow >= 0) {
            decoderRow = pageRow;
            undecodedInPage = 0;
            windowStart = windowEnd;
        }
        if (decoderRow < firstRow) {
            consume(firstRow - decoderRow, false);
        }
        consume(rowCount, true);
    }

    /** The primitive's own slots in the rows last read. Call it once after each read. */
    Vector takeValues() {
        Slots slots = slots(levels);
        return values.take(slots.validity(), slots.count());
    }

    /** The slots of this primitive or of a field around it. */
    Slots slots(Levels field) {
        long[] validity = Bits.allClear(entryCount);
        int count = 0;
        for (int entry = 0; entry < entryCount; entry++) {
            if (startsSlot(entry, field)) {
                validity[count >>> 6] |= (definition(entry) >= field.defined() ? 1L : 0L) << count;
                count++;
            }
        }
        return new Slots(count, Bits.count(validity, count) == count ? null : validity);
    }

    /** Where each slot of a list starts among the slots of its element. */
    int[] offsets(Levels list, Levels element, int slotCount) {
        int[] offsets = new int[slotCount + 1];
        int slot = 0;
        int elements = 0;
        for (int entry = 0; entry < entryCount; entry++) {
            if (startsSlot(entry, list)) {
                offsets[slot++] = elements;
            }
            elements += startsSlot(entry, element) ? 1 : 0;
        }
        offsets[slotCount] = elements;
        return offsets;
    }

    private boolean startsSlot(int entry, Levels field) {
        return Byte.toUnsignedInt(repetitions[entry]) <= field.repetition() && definition(entry) >= field.slot();
    }

    private int definition(int entry) {
        return Byte.toUnsignedInt(definitions[entry]);
    }

    /** Takes entries up to the start of the row after the last wanted one. */
    private void consume(int rowCount, boolean keep) {
        int started = 0;
        while (windowStart < windowEnd || refill(started == rowCount)) {
            Damage.check(started > 0 || nextRepetitions[windowStart] == 0, "a list goes on before it has begun");
            int end = windowStart;
            int valueCount = 0;
            for (; end < windowEnd && (started < rowCount || nextRepetitions[end] != 0); end++) {
                started += nextRepetitions[end] == 0 ? 1 : 0;
                valueCount += nextDefinitions[end] == levels.defined() ? 1 : 0;
            }
            if (keep) {
                keepLevels(end);
                values.read(valueCount);
            } else {
                values.skip(valueCount);
            }
            windowStart = end;
            if (end < windowEnd) {
                break;
            }
        }
        Damage.check(started == rowCount, "a column has fewer rows than its row group");
        decoderRow += rowCount;
    }

    private void keepLevels(int end) {
        int needed = entryCount + end - windowStart;
        if (needed > MAX_BATCH_ENTRIES) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "one batch of rows has more than " + MAX_BATCH_ENTRIES + " elements");
        }
        if (needed > definitions.length) {
            repetitions = Arrays.copyOf(repetitions, Math.max(needed, 2 * entryCount));
            definitions = Arrays.copyOf(definitions, repetitions.length);
        }
        for (int i = windowStart; i < end; i++) {
            Damage.check(
                    nextRepetitions[i] <= levels.repetition() && nextDefinitions[i] <= levels.defined(),
                    "a level is out of range");
            repetitions[entryCount] = (byte) nextRepetitions[i];
            definitions[entryCount++] = (byte) nextDefinitions[i];
        }
    }

    /** Decodes more levels, unless there are none or the last wanted row is known to have ended with its page. */
    private boolean refill(boolean inLastRow) {
        while (page == null || undecodedInPage == 0) {
            page = inLastRow && !pages.rowsMaySpanPages() ? null : pages.next();
            if (page == null) {
                return false;
            }
            undecodedInPage = page.entryCount();
            values.startPage(page);
        }
        windowStart = 0;
        windowEnd = Math.min(WINDOW, undecodedInPage);
        undecodedInPage -= windowEnd;
        decode(page.repetitions(), nextRepetitions, 0);
        decode(page.definitions(), nextDefinitions, levels.defined());
        return true;
    }

    private void decode(@Nullable HybridDecoder decoder, int[] target, int levelIfAbsent) {
        if (decoder == null) {
            Arrays.fill(target, 0, windowEnd, levelIfAbsent);
        } else {
            decoder.read(target, 0, windowEnd);
        }
    }
}
