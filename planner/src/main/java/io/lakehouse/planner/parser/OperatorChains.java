package io.lakehouse.planner.parser;

import static java.util.Objects.requireNonNull;

import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/** Makes a tree of the operands and operators that the grammar collects in a list. */
final class OperatorChains {
    /** As in PostgreSQL: tighter than a comparison or LIKE, looser than addition. */
    static final int OTHER_OPERATOR_PRECEDENCE = 36;

    /** Up to this many operands and operators are left to Calcite's reduction as they are. */
    private static final int SHORT_CHAIN = 32;

    /** The most comparisons, NOTs and the like in a row, with their operands. */
    private static final int MAX_PREDICATE_CHAIN = 2_000;

    private OperatorChains() {}

    static SqlBinaryOperator binaryOperator(Lexeme token) {
        return switch (token.spelling) {
            case "AND" -> SqlStdOperatorTable.AND;
            case "OR" -> SqlStdOperatorTable.OR;
            case "=", "==" -> SqlStdOperatorTable.EQUALS;
            case "<>", "!=" -> SqlStdOperatorTable.NOT_EQUALS;
            case "<" -> SqlStdOperatorTable.LESS_THAN;
            case "<=" -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
            case ">" -> SqlStdOperatorTable.GREATER_THAN;
            case ">=" -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            case "<=>" -> SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
            case "+" -> SqlStdOperatorTable.PLUS;
            case "-" -> SqlStdOperatorTable.MINUS;
            case "*" -> SqlStdOperatorTable.MULTIPLY;
            case "/" -> SqlStdOperatorTable.DIVIDE;
            case "%" -> SqlStdOperatorTable.PERCENT_REMAINDER;
            default ->
                new SqlBinaryOperator(token.spelling, SqlKind.OTHER, OTHER_OPERATOR_PRECEDENCE, true, null, null, null);
        };
    }

    /**
     * Calcite's own reduction takes quadratic time and builds a tree as deep as the chain is long. Generated SQL has
     * long chains of AND and OR, so those are split off first and joined in a balanced tree.
     */
    static SqlNode reduce(List<Object> chain, Nesting nesting) {
        if (chain.size() == 1) {
            return (SqlNode) chain.get(0);
        }
        List<SqlNode> disjuncts = new ArrayList<>();
        List<SqlNode> conjuncts = new ArrayList<>();
        Deque<SqlParserPos> openBetweens = new ArrayDeque<>();
        int start = 0;
        for (int i = 0; i <= chain.size(); i++) {
            SqlKind kind = i == chain.size() ? SqlKind.OR : kindOf(chain.get(i));
            if (kind == SqlKind.BETWEEN) {
                openBetweens.push(((SqlParserUtil.ToTreeListItem) chain.get(i)).getPos());
            } else if (kind == SqlKind.AND && !openBetweens.isEmpty()) {
                openBetweens.pop();
            } else if (kind == SqlKind.AND || kind == SqlKind.OR) {
                if (!openBetweens.isEmpty()) {
                    throw Places.error(ErrorCode.SYNTAX, openBetweens.getFirst(), "This BETWEEN has no AND.");
                }
                conjuncts.add(reducePredicate(chain.subList(start, i), nesting));
                start = i + 1;
            }
            if (kind == SqlKind.OR) {
                disjuncts.add(balanced(SqlStdOperatorTable.AND, conjuncts));
                conjuncts.clear();
            }
        }
        return balanced(SqlStdOperatorTable.OR, disjuncts);
    }

    /** Joins queries from left to right, the INTERSECTs first. */
    static SqlNode reduceQueries(List<Object> chain) {
        SqlNode joined = null;
        SqlParserUtil.ToTreeListItem pending = null;
        SqlNode intersection = (SqlNode) chain.get(0);
        for (int i = 1; i < chain.size(); i += 2) {
            SqlParserUtil.ToTreeListItem operator = (SqlParserUtil.ToTreeListItem) chain.get(i);
            SqlNode next = (SqlNode) chain.get(i + 1);
            if (kindOf(operator) == SqlKind.INTERSECT) {
                intersection = join(intersection, operator, next);
            } else {
                joined = join(joined, pending, intersection);
                pending = operator;
                intersection = next;
            }
        }
        return join(joined, pending, intersection);
    }

    private static SqlNode join(
            @Nullable SqlNode left, SqlParserUtil.@Nullable ToTreeListItem operator, SqlNode right) {
        return operator == null ? right : operator.getOperator().createCall(operator.getPos(), left, right);
    }

    private static SqlNode reducePredicate(List<Object> chain, Nesting nesting) {
        SqlKind lastComparison = SqlKind.OTHER;
        for (Object item : chain) {
            SqlKind kind = kindOf(item);
            if (kind == SqlKind.ESCAPE && lastComparison != SqlKind.LIKE && lastComparison != SqlKind.SIMILAR) {
                throw Places.error(
                        ErrorCode.SYNTAX, ((SqlParserUtil.ToTreeListItem) item).getPos(), "This ESCAPE has no LIKE.");
            }
            if (item instanceof SqlParserUtil.ToTreeListItem operator
                    && operator.getOperator().getLeftPrec() < OTHER_OPERATOR_PRECEDENCE) {
                lastComparison = kind;
            }
        }
        if (chain.size() <= SHORT_CHAIN) {
            return requireNonNull(SqlParserUtil.toTree(new ArrayList<>(chain)));
        }
        nesting.noteDeep();
        List<Object> rest = ArithmeticChains.reduce(chain);
        if (rest.size() > MAX_PREDICATE_CHAIN) {
            throw Places.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    ((SqlParserUtil.ToTreeListItem) rest.get(rest.get(0) instanceof SqlNode ? 1 : 0)).getPos(),
                    "More than " + MAX_PREDICATE_CHAIN / 2 + " comparisons or negations follow one another");
        }
        return requireNonNull(SqlParserUtil.toTree(rest));
    }

    private static SqlKind kindOf(Object item) {
        return item instanceof SqlParserUtil.ToTreeListItem operator
                ? operator.getOperator().getKind()
                : SqlKind.OTHER;
    }

    private static SqlNode balanced(SqlOperator operator, List<SqlNode> operands) {
        if (operands.size() == 1) {
            return operands.get(0);
        }
        int half = operands.size() / 2;
        return operator.createCall(
                operands.get(0).getParserPosition(),
                balanced(operator, operands.subList(0, half)),
                balanced(operator, operands.subList(half, operands.size())));
    }
}
