package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a summary of bounded size for each group. Rows whose first argument is null are left out. */
abstract class SketchAccumulator<S extends SketchAccumulator.Sketch> implements Accumulator {
    private static final int OBJECT_BYTES = 64;

    private final DataType resultType;
    private final List<@Nullable S> sketches = new ArrayList<>();
    private long sketchBytes;

    /** One group's summary. */
    interface Sketch {
        byte[] save();

        void mergeSaved(ByteBuffer saved);

        int retainedBytes();
    }

    SketchAccumulator(DataType resultType) {
        this.resultType = resultType;
    }

    abstract S newSketch();

    /** The boxed result of a group, which has no sketch if it had no rows. */
    abstract @Nullable Object resultOf(@Nullable S sketch);

    /** The sketch of a group, to be changed and then passed to {@link #changed}. */
    final S changing(int group) {
        S sketch = sketches.get(group);
        if (sketch == null) {
            sketch = newSketch();
            sketches.set(group, sketch);
        } else {
            sketchBytes -= sketch.retainedBytes();
        }
        return sketch;
    }

    final void changed(S sketch) {
        sketchBytes += sketch.retainedBytes();
    }

    @Override
    public final void ensureGroups(int count) {
        while (sketches.size() < count) {
            sketches.add(null);
        }
    }

    @Override
    public final Vector save(int from, int count) {
        BytesVector.Builder states = new BytesVector.Builder(DataType.VARBINARY, count);
        for (S sketch : sketches.subList(from, from + count)) {
            if (sketch == null) {
                states.appendNull();
            } else {
                states.append(sketch.save());
            }
        }
        return states.build();
    }

    @Override
    public final void mergeSaved(int[] groups, Vector states) {
        BytesVector saved = (BytesVector) states;
        for (int row = 0; row < saved.size(); row++) {
            if (!saved.isNull(row)) {
                S sketch = changing(groups[row]);
                sketch.mergeSaved(ByteBuffer.wrap(saved.data(), saved.offsets()[row], saved.length(row)));
                changed(sketch);
            }
        }
    }

    @Override
    public final Vector result(int from, int count) {
        VectorBuilder results = VectorBuilder.create(resultType, count);
        for (int group = from; group < from + count; group++) {
            results.appendValue(resultOf(sketches.get(group)));
        }
        return results.build();
    }

    @Override
    public final long retainedBytes() {
        return sketchBytes + (long) sketches.size() * OBJECT_BYTES;
    }
}
