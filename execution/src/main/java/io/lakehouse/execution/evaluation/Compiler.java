package io.lakehouse.execution.evaluation;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns expressions into nodes, sharing one node among equal subexpressions that are not volatile. */
final class Compiler {
    private final EvaluationContext context;
    private final Map<Expression, Node> shared = new HashMap<>();

    Compiler(EvaluationContext context) {
        this.context = context;
    }

    Node compile(Expression expression) {
        Node node = shared.get(expression);
        if (node == null) {
            node = create(expression);
            if (Expressions.determinism(expression) != Determinism.VOLATILE) {
                shared.put(expression, node);
            }
        }
        return node;
    }

    private Node create(Expression expression) {
        if (expression instanceof Expression.Column column) {
            return new ColumnNode(column.index());
        }
        if (expression instanceof Expression.Literal literal) {
            return ConstantNode.of(literal.type(), literal.value());
        }
        if (expression instanceof Expression.Parameter parameter) {
            return ConstantNode.of(parameter.type(), context.parameters().get(parameter.index()));
        }
        List<Node> operands = expression.children().stream().map(this::compile).toList();
        Node node = combine(expression, operands);
        boolean isConstant = operands.stream().allMatch(Node::isConstant)
                && Expressions.ownDeterminism(expression) != Determinism.VOLATILE;
        return isConstant ? ConstantNode.of(node) : node;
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
        if (expression instanceof Expression.Coalesce) {
            return new CoalesceNode(type, operands);
        }
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "Cannot evaluate " + expression);
    }
}
