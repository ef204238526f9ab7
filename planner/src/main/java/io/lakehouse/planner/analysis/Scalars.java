package io.lakehouse.planner.analysis;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.evaluation.ConstantFolder;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Builds scalar expressions. The executor's own {@link Expressions} choose each function and cast, and its kernels fold
 * what is constant, so planning and running cannot disagree.
 */
final class Scalars {
    static final RexNode TRUE = constant(DataType.BOOLEAN, true);
    static final RexNode FALSE = constant(DataType.BOOLEAN, false);

    private final Parameters parameters;

    Scalars(Parameters parameters) {
        this.parameters = parameters;
    }

    static RexNode constant(DataType type, @Nullable Object value) {
        return RexTranslator.toRex(new Expression.Literal(type, value), List.of());
    }

    /** Our form of an expression that has no subquery, window or correlated column. */
    static Expression toExpression(RexNode expression) {
        return RexTranslator.translate(
                expression,
                input -> new Expression.Column(((RexInputRef) input).getIndex(), TypeFactory.typeOf(input)));
    }

    static Arguments describe(List<RexNode> operands) {
        return Expressions.describe(standIns(operands));
    }

    RexNode parameter(int index) {
        return RexTranslator.toRex(parameters.reference(index), List.of());
    }

    RexNode call(String function, SqlNode place, List<RexNode> arguments) {
        return build(place, arguments, operands -> Expressions.call(function, operands));
    }

    RexNode call(String function, SqlNode place, RexNode... arguments) {
        return call(function, place, List.of(arguments));
    }

    RexNode cast(RexNode value, DataType type, SqlNode place) {
        if (TypeFactory.typeOf(value).equals(type)) {
            return value;
        }
        return build(place, List.of(value), operands -> Expressions.cast(operands.get(0), type));
    }

    List<RexNode> castAll(List<RexNode> values, List<DataType> types, SqlNode place) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> cast(values.get(i), types.get(i), place))
                .toList();
    }

    RexNode field(RexNode struct, int index, SqlNode place) {
        return build(place, List.of(struct), operands -> new Expression.FieldAccess(operands.get(0), index));
    }

    RexNode and(List<RexNode> terms, SqlNode place) {
        return build(place, terms, Expressions::and);
    }

    RexNode or(List<RexNode> terms, SqlNode place) {
        return build(place, terms, Expressions::or);
    }

    RexNode not(RexNode condition, SqlNode place) {
        return build(place, List.of(condition), operands -> new Expression.Not(operands.get(0)));
    }

    RexNode isNull(RexNode value, SqlNode place) {
        return build(place, List.of(value), operands -> new Expression.IsNull(operands.get(0)));
    }

    /** Never null, and of a type that says so. */
    RexNode isTrue(RexNode condition, SqlNode place) {
        return build(place, List.of(condition, FALSE), Expression.Coalesce::new);
    }

    /** The one type of the results of a CASE or of a column of VALUES. Quoted literals take the type of the others. */
    static DataType commonType(List<RexNode> values, String what, SqlNode place) {
        return tryCommonType(values)
                .orElseThrow(() -> noCommonType(
                        what, values.stream().map(TypeFactory::typeOf).toList(), place));
    }

    static Optional<DataType> tryCommonType(List<RexNode> values) {
        Set<DataType> types = new LinkedHashSet<>();
        boolean textIsConstant = true;
        for (RexNode value : values) {
            DataType type = TypeFactory.typeOf(value);
            types.add(type);
            textIsConstant &= type.kind() != TypeKind.VARCHAR || RexTranslator.constantOf(value) != null;
        }
        Optional<DataType> common = TypeRules.commonSupertype(List.copyOf(types));
        if (common.isEmpty() && textIsConstant) {
            common = TypeRules.comparisonType(describe(values));
        }
        return common;
    }

    static LakehouseException noCommonType(String what, Collection<DataType> types, SqlNode place) {
        return Places.error(
                ErrorCode.INVALID_STATEMENT,
                place,
                what + " have no common type: "
                        + types.stream().map(DataType::toString).distinct().collect(joining(" and ")));
    }

    /** Lets the builder make a node over stand-ins for the operands, then puts the operands in their places. */
    RexNode build(SqlNode place, List<RexNode> operands, Function<List<Expression>, Expression> builder) {
        List<Expression> standIns = standIns(operands);
        Expression built = Places.at(place, () -> ConstantFolder.fold(builder.apply(standIns)));
        noteParameterCasts(built);
        return RexTranslator.toRex(built, operands);
    }

    /** If the value is a parameter, tells the client that this type is expected of it. */
    void expect(Expression value, DataType type) {
        if (value instanceof Expression.Parameter parameter) {
            parameters.noteCast(parameter.index(), type);
        }
    }

    private void noteParameterCasts(Expression expression) {
        if (expression instanceof Expression.Cast cast) {
            expect(cast.input(), cast.type());
        }
        expression.children().forEach(this::noteParameterCasts);
    }

    private static List<Expression> standIns(List<RexNode> operands) {
        List<Expression> standIns = new ArrayList<>(operands.size());
        for (RexNode operand : operands) {
            Expression standIn = RexTranslator.constantOf(operand);
            if (standIn == null) {
                standIn = operand instanceof RexDynamicParam
                        ? toExpression(operand)
                        : new Expression.Column(standIns.size(), TypeFactory.typeOf(operand));
            }
            standIns.add(standIn);
        }
        return standIns;
    }
}
