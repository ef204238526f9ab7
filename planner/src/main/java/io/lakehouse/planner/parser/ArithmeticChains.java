package io.lakehouse.planner.parser;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserUtil.ToTreeListItem;

/** Applies, in linear time, the operators of a chain that bind more tightly than a comparison. */
final class ArithmeticChains {
    private ArithmeticChains() {}

    /** The chain with only its looser operators left. */
    static List<Object> reduce(List<Object> chain) {
        List<Object> rest = applySigns(chain);
        rest = applyLeftToRight(rest, SqlStdOperatorTable.MULTIPLY.getLeftPrec());
        rest = applyLeftToRight(rest, SqlStdOperatorTable.PLUS.getLeftPrec());
        return applyLeftToRight(rest, OperatorChains.OTHER_OPERATOR_PRECEDENCE);
    }

    private static List<Object> applySigns(List<Object> chain) {
        List<Object> rest = new ArrayList<>();
        for (Object item : chain) {
            Object next = item;
            while (next instanceof SqlNode operand
                    && !rest.isEmpty()
                    && rest.get(rest.size() - 1) instanceof ToTreeListItem sign
                    && isSign(sign.getOperator())) {
                rest.remove(rest.size() - 1);
                next = sign.getOperator().createCall(sign.getPos(), operand);
            }
            rest.add(next);
        }
        return rest;
    }

    private static boolean isSign(SqlOperator operator) {
        return operator.getKind() == SqlKind.MINUS_PREFIX || operator.getKind() == SqlKind.PLUS_PREFIX;
    }

    private static List<Object> applyLeftToRight(List<Object> chain, int precedence) {
        List<Object> rest = new ArrayList<>();
        for (Object item : chain) {
            int size = rest.size();
            if (item instanceof SqlNode right
                    && size >= 2
                    && rest.get(size - 1) instanceof ToTreeListItem infix
                    && infix.getOperator() instanceof SqlBinaryOperator operator
                    && operator.getLeftPrec() == precedence
                    && rest.get(size - 2) instanceof SqlNode left) {
                rest.remove(size - 1);
                rest.set(size - 2, operator.createCall(infix.getPos(), left, right));
            } else {
                rest.add(item);
            }
        }
        return rest;
    }
}
