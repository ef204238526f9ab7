package io.lakehouse.storage.scan;

import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Late materialization: turns windows of rows into batches, decoding each column only when a filter or the result
 * needs it, and only for the rows still selected. For one thread.
 *
 * <p>Decoded vectors all cover the same rows of the window, the <em>frame</em>, and {@code rows} selects within the
 * frame. The frame starts as the whole window, and shrinks to the selection when that has become sparse and another
 * column must be decoded.
 */
final class SelectiveReader {
    private static final int WINDOWS_BETWEEN_REORDERINGS = 8;
    private static final int WINDOWS_BETWEEN_RETRIALS = 32;
    private static final int[] WHOLE_WINDOW = Rows.range(0, Batch.TARGET_SIZE);

    private final List<Field> columns = new ArrayList<>();
    private final Map<Field, Integer> slotsByColumn = new HashMap<>();
    private final int[] outputs;
    private final List<Stage> stages = new ArrayList<>();

    /** For each column, how many stages and outputs use it. */
    private final int[] uses;

    private final int[] usesLeft;
    private final boolean[] decoded;
    private final @Nullable Vector[] vectors;

    private final int[] frame = new int[Batch.TARGET_SIZE];
    private int[] rows = new int[Batch.TARGET_SIZE];
    private int[] spare = new int[Batch.TARGET_SIZE];
    private int windowSize;
    private int frameSize;
    private int count;
    private int windowsRead;

    /** A filter, with its measurements. */
    record Step(RowFilter filter, FilterProfile profile) {}

    SelectiveReader(List<Field> outputColumns, List<Step> steps) {
        outputs = slotsOf(outputColumns);
        for (Step step : steps) {
            stages.add(new Stage(step, slotsOf(step.filter().columns())));
        }
        uses = new int[columns.size()];
        Arrays.stream(outputs).forEach(slot -> uses[slot]++);
        stages.forEach(stage -> Arrays.stream(stage.slots).forEach(slot -> uses[slot]++));
        usesLeft = new int[columns.size()];
        decoded = new boolean[columns.size()];
        vectors = new Vector[columns.size()];
    }

    private int[] slotsOf(List<Field> fields) {
        int[] slots = new int[fields.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = slotsByColumn.computeIfAbsent(fields.get(i), added -> columns.size());
            if (slots[i] == columns.size()) {
                columns.add(fields.get(i));
            }
        }
        return slots;
    }

    /** The columns for which {@link #read} needs readers. */
    List<Field> columns() {
        return columns;
    }

    /** Starts a window of at most {@link Batch#TARGET_SIZE} rows, all of them selected. */
    void startWindow(int size) {
        windowSize = size;
        frameSize = size;
        count = size;
        System.arraycopy(WHOLE_WINDOW, 0, rows, 0, size);
    }

    /** Unselects the rows of a new window whose bits, from {@code firstBit} on, are set; returns their number. */
    int mask(long[] deleted, int firstBit) {
        int shift = firstBit % Long.SIZE;
        long[] live = Bits.allClear(windowSize);
        for (int i = 0; i < live.length; i++) {
            int word = firstBit / Long.SIZE + i;
            long following = shift > 0 && word + 1 < deleted.length ? deleted[word + 1] << (Long.SIZE - shift) : 0;
            live[i] = ~(deleted[word] >>> shift | following);
        }
        if (Bits.count(live, windowSize) < windowSize) {
            count = Bits.toIndexes(live, windowSize, rows);
        }
        return windowSize - count;
    }

    /** Moves every reader past the window, and returns the rows that pass, or null if none does. */
    @Nullable
    Batch read(List<ColumnReader> readers) {
        System.arraycopy(uses, 0, usesLeft, 0, uses.length);
        Arrays.fill(decoded, false);
        applyStages(readers);
        Batch result = null;
        if (count > 0) {
            shrinkFrame();
            result = decode(readers, outputs);
        }
        for (int slot = 0; slot < decoded.length; slot++) {
            if (!decoded[slot]) {
                readers.get(slot).skip(windowSize);
            }
        }
        Arrays.fill(vectors, null);
        windowsRead++;
        return result;
    }

    private void applyStages(List<ColumnReader> readers) {
        if (stages.size() > 1 && windowsRead % WINDOWS_BETWEEN_REORDERINGS == 0) {
            stages.forEach(Stage::updateRank);
            stages.sort(Comparator.comparingDouble(stage -> stage.rank));
        }
        for (int i = 0; i < stages.size() && count > 0; i++) {
            Stage stage = stages.get(i);
            if (!stage.isIdle() || windowsRead % WINDOWS_BETWEEN_RETRIALS == 0) {
                apply(stage, readers);
            }
            for (int slot : stage.slots) {
                if (--usesLeft[slot] == 0) {
                    vectors[slot] = null;
                }
            }
        }
    }

    private void apply(Stage stage, List<ColumnReader> readers) {
        long start = System.nanoTime();
        if (2 * count < frameSize && !allDecoded(stage.slots)) {
            shrinkFrame();
        }
        int[] selected = spare;
        int passed = stage.selector.select(decode(readers, stage.slots), rows, count, selected);
        stage.profile.record(System.nanoTime() - start, count, passed);
        spare = rows;
        rows = selected;
        count = passed;
    }

    private boolean allDecoded(int[] slots) {
        for (int slot : slots) {
            if (!decoded[slot]) {
                return false;
            }
        }
        return true;
    }

    private void shrinkFrame() {
        if (count == frameSize) {
            return;
        }
        for (int slot = 0; slot < vectors.length; slot++) {
            Vector vector = vectors[slot];
            if (vector != null) {
                vectors[slot] = vector.gather(rows, count);
            }
        }
        if (frameSize == windowSize) {
            System.arraycopy(rows, 0, frame, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                frame[i] = frame[rows[i]];
            }
        }
        frameSize = count;
        System.arraycopy(WHOLE_WINDOW, 0, rows, 0, count);
    }

    private Batch decode(List<ColumnReader> readers, int[] slots) {
        Vector[] result = new Vector[slots.length];
        for (int i = 0; i < slots.length; i++) {
            int slot = slots[i];
            Vector vector = vectors[slot];
            if (vector == null) {
                ColumnReader reader = readers.get(slot);
                vector = frameSize == windowSize
                        ? reader.read(windowSize)
                        : reader.readSelected(windowSize, frame, frameSize);
                vectors[slot] = vector;
                decoded[slot] = true;
            }
            result[i] = vector;
        }
        return new Batch(List.of(result), frameSize);
    }

    private static final class Stage {
        final RowFilter.Kind kind;
        final RowFilter.Selector selector;
        final FilterProfile profile;
        final int[] slots;
        double rank;

        Stage(Step step, int[] slots) {
            this.kind = step.filter().kind();
            this.selector = step.filter().newSelector();
            this.profile = step.profile();
            this.slots = slots;
        }

        /** Fallible stages share the last rank, so the stable sort keeps them in their given order. */
        void updateRank() {
            rank = kind == RowFilter.Kind.FALLIBLE ? Double.POSITIVE_INFINITY : profile.nanosPerRejectedRow();
        }

        boolean isIdle() {
            return kind == RowFilter.Kind.OPTIONAL && profile.rejectsLittle();
        }
    }
}
