package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** A compiled expression. Equal subexpressions are one node, whose value a {@link Frame} computes once. */
abstract class Node {
    private final boolean canFail;
    private int readers;

    Node(boolean canFail) {
        this.canFail = canFail;
    }

    /** The value for every row of the frame. Operands are read through {@link Frame#value}. */
    abstract Vector compute(Frame frame);

    /** Whether some row might raise an error, here or in an operand. */
    final boolean canFail() {
        return canFail;
    }

    /** Notes one more place that asks a frame for the value. */
    final void addReader() {
        readers++;
    }

    final boolean isShared() {
        return readers > 1;
    }

    /** Whether every row of every batch has the same value. */
    boolean isConstant() {
        return false;
    }

    static boolean anyCanFail(List<Node> nodes) {
        return nodes.stream().anyMatch(Node::canFail);
    }
}
