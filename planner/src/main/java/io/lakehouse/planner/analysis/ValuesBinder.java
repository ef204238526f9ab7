package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.RowsNode;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Binds VALUES. Its columns are called {@code column1} and so on. */
final class ValuesBinder {
    private ValuesBinder() {}

    static Output bind(SqlCall values, Context context) {
        ExpressionBinder binder = new ExpressionBinder(Scope.empty(context), "VALUES");
        List<List<RexNode>> rows = new ArrayList<>();
        for (SqlNode row : values.getOperandList()) {
            rows.add(binder.bindAll(((SqlCall) row).getOperandList()));
            int width = rows.get(rows.size() - 1).size();
            if (width != rows.get(0).size()) {
                throw Places.error(
                        ErrorCode.INVALID_STATEMENT,
                        row,
                        "This row has " + width + " values, but the first has "
                                + rows.get(0).size());
            }
        }
        List<Field> columns = new ArrayList<>();
        for (int i = 0; i < rows.get(0).size(); i++) {
            columns.add(unify(rows, i, context.scalars(), values));
        }
        return new Output(
                relation(rows, TypeFactory.INSTANCE.row(columns), context.analysis()),
                columns.stream().map(column -> Label.of(column.name())).toList());
    }

    /** Casts the cells of a column to their common type. */
    private static Field unify(List<List<RexNode>> rows, int column, Scalars scalars, SqlNode place) {
        List<RexNode> cells = rows.stream().map(row -> row.get(column)).toList();
        DataType type = Scalars.commonType(cells, "The values of column " + (column + 1) + " of VALUES", place);
        boolean nullable = false;
        for (List<RexNode> row : rows) {
            row.set(column, scalars.cast(row.get(column), type, place));
            nullable |= row.get(column).getType().isNullable();
        }
        return Field.of("column" + (column + 1), type).withNullable(nullable);
    }

    /** A row with a subquery or a correlated column is a projection of its own, in a union with the others. */
    private static RelNode relation(List<List<RexNode>> rows, RelDataType rowType, Analysis analysis) {
        List<RelNode> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= rows.size(); i++) {
            if (i < rows.size() && rows.get(i).stream().allMatch(Traits::standsAlone)) {
                continue;
            }
            if (start < i) {
                parts.add(new RowsNode(analysis.cluster(), rowType, rows.subList(start, i)));
            }
            if (i < rows.size()) {
                parts.add(Relations.project(Relations.oneRow(analysis), rows.get(i)));
            }
            start = i + 1;
        }
        return parts.size() == 1 ? parts.get(0) : LogicalUnion.create(parts, true);
    }
}
