package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** The types of a statement's parameters. One that is not bound is an untyped null, and notes what it is cast to. */
final class Parameters {
    private final List<DataType> bound;
    private final List<DataType> types;

    Parameters(List<DataType> bound) {
        this.bound = List.copyOf(bound);
        this.types = new ArrayList<>(bound);
    }

    Expression reference(int index) {
        while (types.size() <= index) {
            types.add(DataType.NULL);
        }
        return new Expression.Parameter(
                index, index < bound.size() ? bound.get(index).plain() : DataType.NULL);
    }

    void noteCast(int index, DataType target) {
        if (types.get(index).kind() == TypeKind.NULL) {
            types.set(index, target);
        }
    }

    List<DataType> types() {
        return List.copyOf(types);
    }
}
