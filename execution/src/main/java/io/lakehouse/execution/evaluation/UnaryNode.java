package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.function.UnaryOperator;

/** An operation that cannot fail and is as cheap on rows as on a dictionary: NOT, IS NULL or reading a field. */
final class UnaryNode extends Node {
    private final Node input;
    private final UnaryOperator<Vector> operation;

    private UnaryNode(Node input, UnaryOperator<Vector> operation) {
        super(input.canFail());
        this.input = input;
        this.operation = operation;
    }

    static UnaryNode not(Node input) {
        return new UnaryNode(
                input,
                value -> new BooleanVector(DataType.BOOLEAN, value.size(), Truth.falseBits(value), value.validity()));
    }

    static UnaryNode isNull(Node input) {
        return new UnaryNode(input, UnaryNode::nulls);
    }

    static UnaryNode field(Node input, int index) {
        return new UnaryNode(input, value -> fieldOf(value, index));
    }

    @Override
    Vector compute(Frame frame) {
        return operation.apply(frame.value(input));
    }

    private static Vector nulls(Vector value) {
        long[] validity = value.validity();
        long[] bits = validity == null ? Bits.allClear(value.size()) : Truth.inverse(validity, value.size());
        return new BooleanVector(DataType.BOOLEAN, value.size(), bits, null);
    }

    private static Vector fieldOf(Vector rows, int index) {
        if (rows instanceof ConstantVector constant) {
            return new ConstantVector(fieldOf(constant.single(), index), rows.size());
        }
        return ((StructVector) rows.flatten()).field(index);
    }
}
