package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Vector;

/** A column of the input. */
final class ColumnNode extends Node {
    private final int index;

    ColumnNode(int index) {
        super(false);
        this.index = index;
    }

    @Override
    Vector compute(Frame frame) {
        return frame.column(index);
    }
}
