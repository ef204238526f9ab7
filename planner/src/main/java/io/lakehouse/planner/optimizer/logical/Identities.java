package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.storage.type.DataType;
import java.util.List;

/** Numbers the columns, shared relations and recursions of one plan. */
public final class Identities {

    private int columns;
    private int relations;

    public Column column(DataType type) {
        return new Column(columns++, type);
    }

    public Column copy(Column column) {
        return column(column.type());
    }

    public List<Column> copies(List<Column> originals) {
        return Lists.map(originals, this::copy);
    }

    public int relation() {
        return relations++;
    }
}
