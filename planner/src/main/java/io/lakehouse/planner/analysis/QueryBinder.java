package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds a query of any kind. */
final class QueryBinder {
    private QueryBinder() {}

    static Output bind(SqlNode query, Context context) {
        return bind(query, Ordering.NONE, context);
    }

    private static Output bind(SqlNode query, Ordering ordering, Context context) {
        QuerySize size = context.analysis().size();
        size.enter(query);
        Output output = dispatch(query, ordering, context);
        size.leave();
        return output;
    }

    /** A number of rows, as a BIGINT. */
    static RexNode rowCount(RexNode value, SqlNode place, Scalars scalars, String what) {
        DataType type = TypeFactory.typeOf(value);
        boolean whole = type.kind().isInteger() || (type.kind() == TypeKind.DECIMAL && type.scale() == 0);
        if (!whole && type.kind() != TypeKind.NULL) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, place, what + " must be a whole number, but is " + type);
        }
        RexNode count = scalars.cast(value, DataType.BIGINT, place);
        Expression.Literal constant = RexTranslator.constantOf(count);
        if (constant != null && constant.value() instanceof Long number && number < 0) {
            throw Places.error(ErrorCode.INVALID_ARGUMENT, place, what + " must not be negative");
        }
        return count;
    }

    private static Output dispatch(SqlNode query, Ordering ordering, Context context) {
        if (query instanceof SqlSelect select) {
            return new SelectBinder(select, new FromBinder(context).bind(select.getFrom()), context).bind(ordering);
        }
        if (query instanceof SqlWith with) {
            return bind(with.body, ordering, WithBinder.declare(with, context));
        }
        if (query.getKind() == SqlKind.EXPLICIT_TABLE) {
            return allOf(new FromBinder(context).bind(((SqlCall) query).operand(0)), query, ordering, context);
        }
        if (!ordering.equals(Ordering.NONE)) {
            return allOf(Source.of(bind(query, context), List.of()), query, ordering, context);
        }
        return switch (query.getKind()) {
            case ORDER_BY -> bind(((SqlOrderBy) query).query, Ordering.of((SqlOrderBy) query), context);
            case UNION, INTERSECT, EXCEPT -> SetOperations.bind((SqlCall) query, context);
            case VALUES -> ValuesBinder.bind((SqlCall) query, context);
            default -> throw Places.error(ErrorCode.SYNTAX, query, "Expected a query");
        };
    }

    /** {@code SELECT * FROM source}. */
    private static Output allOf(Source source, SqlNode place, Ordering ordering, Context context) {
        SqlParserPos position = place.getParserPosition();
        SqlNodeList star = SqlNodeList.of(SqlIdentifier.star(position));
        SqlSelect select =
                new SqlSelect(position, null, star, null, null, null, null, null, null, null, null, null, null);
        return new SelectBinder(select, source, context).bind(ordering);
    }
}
