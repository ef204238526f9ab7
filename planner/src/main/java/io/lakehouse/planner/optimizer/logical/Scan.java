package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.storage.type.Field;
import java.util.List;

/**
 * All rows of a table.
 *
 * @param slot the table's position among those that the query uses
 * @param fields what each output column is read from
 */
public record Scan(int slot, List<Column> output, List<Field> fields) implements Relation.Leaf {

    public Scan withColumns(List<Column> newOutput, List<Field> newFields) {
        return new Scan(slot, newOutput, newFields);
    }
}
