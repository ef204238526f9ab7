package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.LambdaSignature;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexLambdaRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Binds one call of a function that takes lambdas. Each becomes a closed body, with what it reads as its operands. */
final class LambdaBinder {
    /** A decimal state that is multiplied gains a digit or more in each round, until products are rounded. */
    private static final int MAX_WIDENINGS = 24;

    private final ExpressionBinder binder;
    private final Scalars scalars;
    private final FunctionDefinition definition;
    private final SqlNode place;

    LambdaBinder(ExpressionBinder binder, FunctionDefinition definition, SqlNode place) {
        this.binder = binder;
        this.scalars = binder.scalars();
        this.definition = definition;
        this.place = place;
    }

    /** A lambda's result may widen a value, as with the state of {@code reduce}. The lambdas are then bound again. */
    RexNode bind(LambdaSignature signature, List<SqlNode> arguments) {
        int valueCount = signature.valueCount();
        if (arguments.size() <= valueCount) {
            throw misuse("has too few arguments");
        }
        List<SqlNode> lambdas = arguments.subList(valueCount, arguments.size());
        List<RexNode> given = binder.bindAll(arguments.subList(0, valueCount));
        List<RexNode> values = given;
        for (int round = 0; round < MAX_WIDENINGS; round++) {
            Arguments described = Scalars.describe(values);
            List<List<DataType>> parameters = signature
                    .parameters()
                    .apply(described)
                    .orElseThrow(() -> misuse("cannot be applied to " + described));
            if (lambdas.size() > parameters.size()) {
                throw misuse("has too many arguments");
            }
            List<RexNode> operands = new ArrayList<>(values);
            for (int i = 0; i < lambdas.size(); i++) {
                operands.add(body(lambdas.get(i), parameters.get(i)));
            }
            BoundFunction function = Places.at(place, () -> definition.resolve(Scalars.describe(operands)));
            if (function.argumentTypes().subList(0, valueCount).equals(described.types())) {
                List<RexNode> coerced = new ArrayList<>(scalars.castAll(operands, function.argumentTypes(), place));
                for (int i = 0; i < lambdas.size(); i++) {
                    coerced.set(
                            valueCount + i,
                            close(coerced.get(valueCount + i), parameters.get(i).size()));
                }
                return scalars.call(definition.name(), place, coerced);
            }
            values = scalars.castAll(given, function.argumentTypes(), place);
        }
        throw misuse("has a state whose type grows with each step");
    }

    /** A lambda with no parameters is written as its body alone. */
    private RexNode body(SqlNode node, List<DataType> types) {
        Form.Lambda lambda =
                FormNode.formOf(node) instanceof Form.Lambda written ? written : new Form.Lambda(List.of(), node);
        List<String> names = lambda.parameters();
        if (names.size() != types.size()
                || names.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        != names.size()) {
            throw misuse("needs a lambda with "
                    + (types.size() == 1 ? "one parameter" : types.size() + " different parameters"));
        }
        List<RexLambdaRef> parameters = IntStream.range(0, names.size())
                .mapToObj(i -> new RexLambdaRef(
                        binder.variableCount() + i, names.get(i), TypeFactory.INSTANCE.nullable(types.get(i))))
                .toList();
        QuerySize size = binder.scope().context().analysis().size();
        size.enterLambda(node);
        try {
            return binder.inLambda(parameters).bind(lambda.body());
        } finally {
            size.leaveLambda();
        }
    }

    private RexNode close(RexNode body, int parameterCount) {
        List<RexNode> captured = new ArrayList<>();
        Expression closed = RexTranslator.translate(body, this::isGroupKey, reference -> {
            DataType type = TypeFactory.typeOf(reference);
            if (reference instanceof RexLambdaRef variable && variable.getIndex() >= binder.variableCount()) {
                return new Expression.Column(variable.getIndex() - binder.variableCount(), type);
            }
            if (!captured.contains(reference)) {
                captured.add(reference);
            }
            return new Expression.Column(parameterCount + captured.indexOf(reference), type);
        });
        return scalars.build(place, captured, captures -> new Expression.Lambda(parameterCount, closed, captures));
    }

    private boolean isGroupKey(RexNode value) {
        Aggregation aggregation = binder.clause().aggregation();
        return aggregation != null && aggregation.isKey(value);
    }

    private LakehouseException misuse(String problem) {
        return Places.error(
                ErrorCode.INVALID_STATEMENT,
                place,
                "'" + definition.name() + "' " + problem + ". Usage: " + definition.usage());
    }
}
