package io.lakehouse.execution.evaluation;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.cast.CastKernel;
import io.lakehouse.execution.function.comparison.ConstantSet;
import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.LambdaKernel;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns expressions into nodes, sharing one node among equal subexpressions that are not volatile. */
final class Compiler {
    private final EvaluationContext context;
    private final Map<Key, Node> shared = new HashMap<>();

    /** An expression's top node over compiled operands, so that finding an equal one need not walk the whole tree. */
    private record Key(Expression top, List<Node> operands) {}

    Compiler(EvaluationContext context) {
        this.context = context;
    }

    Node compile(Expression expression) {
        Node node = find(expression);
        node.addReader();
        return node;
    }

    private Node find(Expression expression) {
        if (expression instanceof Expression.InList in) {
            return share(new Key(in, List.of()), Expressions.determinism(in), () -> membership(in));
        }
        if (expression instanceof Expression.Call call
                && call.function().implementation() instanceof LambdaKernel kernel) {
            return share(new Key(call, List.of()), Expressions.determinism(call), () -> withLambdas(call, kernel));
        }
        List<Node> operands = new ArrayList<>();
        List<Expression> blanks = new ArrayList<>();
        for (Expression child : expression.children()) {
            operands.add(find(child));
            blanks.add(Expression.Literal.TRUE);
        }
        // A volatile operand is a new node each time, so nothing above it is shared either.
        Key key = new Key(expression.withChildren(blanks), operands);
        return share(key, Expressions.ownDeterminism(expression), () -> create(expression, operands));
    }

    private Node share(Key key, Determinism determinism, Supplier<Node> creator) {
        Node node = shared.get(key);
        if (node == null) {
            node = creator.get();
            if (determinism != Determinism.VOLATILE) {
                shared.put(key, node);
            }
        }
        return node;
    }

    private Node create(Expression expression, List<Node> operands) {
        if (expression instanceof Expression.Column column) {
            return new ColumnNode(column.index());
        }
        if (expression instanceof Expression.Literal literal) {
            return ConstantNode.of(literal.type(), literal.value());
        }
        if (expression instanceof Expression.Parameter parameter) {
            return ConstantNode.of(parameter.type(), context.parameters().get(parameter.index()));
        }
        operands.forEach(Node::addReader);
        Node node = combine(expression, operands);
        boolean isConstant = operands.stream().allMatch(Node::isConstant)
                && Expressions.ownDeterminism(expression) != Determinism.VOLATILE;
        return isConstant ? ConstantNode.computedBy(expression.type(), node) : node;
    }

    private Node combine(Expression expression, List<Node> operands) {
        DataType type = expression.type();
        if (expression instanceof Expression.Call call) {
            Invocation invocation = call.function().definition().strict()
                    ? Invocation.strict(type, context)
                    : Invocation.acceptingNulls(type, context);
            return new KernelNode(call, (Kernel) call.function().implementation(), invocation, operands);
        }
        if (expression instanceof Expression.And) {
            return LogicNode.and(operands);
        }
        if (expression instanceof Expression.Or) {
            return LogicNode.or(operands);
        }
        if (expression instanceof Expression.Not) {
            return UnaryNode.not(operands.get(0));
        }
        if (expression instanceof Expression.IsNull) {
            return UnaryNode.isNull(operands.get(0));
        }
        if (expression instanceof Expression.FieldAccess access) {
            return UnaryNode.field(operands.get(0), access.index());
        }
        if (expression instanceof Expression.Case) {
            return new CaseNode(type, operands);
        }
        if (expression instanceof Expression.Cast cast) {
            Kernel kernel = cast.nullOnFailure() ? CastKernel.TRY_CAST : CastKernel.CAST;
            return new KernelNode(cast, kernel, Invocation.strict(type, context), operands);
        }
        return new CoalesceNode(type, operands);
    }

    private Node withLambdas(Expression.Call call, LambdaKernel kernel) {
        List<Node> values = new ArrayList<>();
        List<LambdaCallNode.Closure> closures = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.Lambda lambda) {
                Node body = new Compiler(context).compile(lambda.body());
                closures.add(new LambdaCallNode.Closure(
                        lambda.type(),
                        body,
                        lambda.captures().stream().map(this::compile).toList()));
            } else {
                values.add(compile(argument));
            }
        }
        return new LambdaCallNode(kernel, Invocation.acceptingNulls(call.type(), context), values, closures);
    }

    /** One lookup for the constant items, or an equality with each of the others. */
    private Node membership(Expression.InList in) {
        DataType type = in.value().type();
        Node value = compile(in.value());
        List<@Nullable Object> constants = new ArrayList<>();
        List<Node> terms = new ArrayList<>();
        for (Expression item : in.items()) {
            if (!NestedComparison.isNeededFor(type)
                    && ConstantFolder.fold(item, context) instanceof Expression.Literal literal) {
                constants.add(literal.value());
            } else {
                value.addReader();
                terms.add(combine(
                        Expressions.call(OperatorNames.EQUAL, in.value(), item), List.of(value, compile(item))));
            }
        }
        if (!constants.isEmpty()) {
            terms.add(
                    0,
                    new KernelNode(
                            in,
                            new ConstantSet(type, constants),
                            Invocation.strict(in.type(), context),
                            List.of(value)));
        }
        return terms.size() == 1 ? terms.get(0) : LogicNode.or(terms);
    }
}
