package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An expression that reads no column. It is computed once, when the first row reaches it. */
final class ConstantNode extends Node {
    private final DataType type;
    private final Supplier<Vector> source;
    private @Nullable Vector single;

    private ConstantNode(DataType type, Supplier<Vector> source, boolean canFail) {
        super(canFail);
        this.type = type;
        this.source = source;
    }

    static ConstantNode of(DataType type, @Nullable Object value) {
        return new ConstantNode(type, () -> Vector.of(type, Collections.singletonList(value)), false);
    }

    static ConstantNode computedBy(DataType type, Node node) {
        return new ConstantNode(type, () -> Frame.of(new Batch(List.of(), 1)).value(node), node.canFail());
    }

    @Override
    Vector compute(Frame frame) {
        if (frame.size() == 0) {
            return Vector.of(type, List.of());
        }
        if (single == null) {
            single = source.get().flatten();
        }
        return new ConstantVector(single, frame.size());
    }

    @Override
    boolean isConstant() {
        return true;
    }
}
