package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds the operators that Calcite's grammar parses. */
final class OperatorBinder {
    /** A name that hides no column. */
    private static final String PATTERN_PARAMETER = "\0pattern";

    private final ExpressionBinder binder;
    private final Scalars scalars;

    OperatorBinder(ExpressionBinder binder) {
        this.binder = binder;
        this.scalars = binder.scalars();
    }

    RexNode bind(SqlCall call) {
        return switch (call.getKind()) {
            case AND -> scalars.and(terms(call), call);
            case OR -> scalars.or(terms(call), call);
            case NOT -> scalars.not(binder.condition(call.operand(0)), call);
            case IS_NULL, IS_UNKNOWN -> scalars.isNull(binder.bind(call.operand(0)), call);
            case IS_NOT_NULL -> scalars.not(scalars.isNull(binder.bind(call.operand(0)), call), call);
            case IS_TRUE -> scalars.isTrue(binder.condition(call.operand(0)), call);
            case IS_NOT_TRUE -> scalars.not(scalars.isTrue(binder.condition(call.operand(0)), call), call);
            case IS_FALSE -> isFalse(call);
            case IS_NOT_FALSE -> scalars.not(isFalse(call), call);
            case EQUALS, NOT_EQUALS -> equality(call);
            case BETWEEN -> between(call);
            case LIKE, SIMILAR, RLIKE -> match(call);
            case IN -> in(call);
            case NOT_IN -> scalars.not(in(call), call);
            case SOME, ALL -> new SubqueryBinder(binder).quantified(call);
            case EXISTS -> new SubqueryBinder(binder).exists(call.operand(0));
            case PLUS, MINUS -> sum(call);
            case DEFAULT ->
                throw Places.error(
                        ErrorCode.INVALID_STATEMENT, call, "DEFAULT can only be the whole value given to a column");
            case AS, ROW -> throw Places.error(ErrorCode.SYNTAX, call, "An alias or a list is not allowed here");
            default -> Concatenation.isCall(call) ? Concatenation.bind(call, binder) : other(call);
        };
    }

    private RexNode other(SqlCall call) {
        String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
        List<RexNode> operands = binder.bindAll(call.getOperandList());
        return switch (name) {
            case "~", "~*", "!~", "!~*" -> regularExpression(name, operands, call);
            case "->" -> scalars.call(isVariant(operands.get(0)) ? OperatorNames.SUBSCRIPT : name, call, operands);
            case "->>" ->
                isVariant(operands.get(0))
                        ? scalars.cast(scalars.call(OperatorNames.SUBSCRIPT, call, operands), DataType.VARCHAR, call)
                        : scalars.call(name, call, operands);

            case "<@" -> scalars.call("@>", call, Lists.reverse(operands));
            case "#>", "#>>" ->
                scalars.call(
                        name,
                        call,
                        operands.get(0),
                        scalars.cast(operands.get(1), DataType.array(DataType.VARCHAR), call));
            case "^" ->
                throw Places.error(
                        ErrorCode.UNSUPPORTED,
                        call,
                        "The operator ^ means different things in different engines. Use power or bitwise_xor.");
            case "+", "-", "*", "/", "%" -> scalars.call(name, call, readQuotedNumbers(operands, call));
            default -> scalars.call(name, call, operands);
        };
    }

    /** A quoted literal beside a number is read as a number, as it is in a comparison. */
    private List<RexNode> readQuotedNumbers(List<RexNode> operands, SqlCall call) {
        Arguments described = Scalars.describe(operands);
        DataType type = TypeRules.comparisonType(described).orElse(DataType.NULL);
        return IntStream.range(0, operands.size())
                .mapToObj(i -> type.kind().isNumeric() && described.constant(i) instanceof String
                        ? scalars.cast(operands.get(i), type, call)
                        : operands.get(i))
                .toList();
    }

    private static boolean isVariant(RexNode value) {
        return TypeFactory.typeOf(value).kind() == TypeKind.VARIANT;
    }

    private RexNode regularExpression(String operator, List<RexNode> operands, SqlCall call) {
        RexNode pattern = operands.get(1);
        if (operator.endsWith("*")) {
            pattern =
                    scalars.call(OperatorNames.CONCATENATE, call, Scalars.constant(DataType.VARCHAR, "(?i)"), pattern);
        }
        RexNode matches = scalars.call("regexp_like", call, operands.get(0), pattern);
        return operator.startsWith("!") ? scalars.not(matches, call) : matches;
    }

    /** The conditions under a tree of ANDs or of ORs, from left to right. */
    private List<RexNode> terms(SqlCall root) {
        List<RexNode> terms = new ArrayList<>();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            SqlNode node = pending.pop();
            if (node.getKind() == root.getKind()) {
                Lists.reverse(((SqlCall) node).getOperandList()).forEach(pending::push);
            } else {
                terms.add(binder.condition(node));
            }
        }
        return terms;
    }

    private RexNode isFalse(SqlCall call) {
        return scalars.isTrue(scalars.not(binder.condition(call.operand(0)), call), call);
    }

    /** Two rows that are written out are compared field by field, so that joins and scans can use each pair. */
    private RexNode equality(SqlCall call) {
        if (!(FormNode.formOf(call.operand(0)) instanceof Form.Row left)
                || !(FormNode.formOf(call.operand(1)) instanceof Form.Row right)) {
            return other(call);
        }
        RexNode equal = allEqual(binder.bindAll(left.values()), right, call);
        return call.getKind() == SqlKind.EQUALS ? equal : scalars.not(equal, call);
    }

    private RexNode allEqual(List<RexNode> left, Form.Row right, SqlNode place) {
        if (left.size() != right.values().size()) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT,
                    place,
                    "A row of " + left.size() + " values cannot be compared with one of "
                            + right.values().size());
        }
        List<RexNode> pairs = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            pairs.add(scalars.call(
                    OperatorNames.EQUAL,
                    place,
                    left.get(i),
                    binder.bind(right.values().get(i))));
        }
        return scalars.and(pairs, place);
    }

    private RexNode between(SqlCall call) {
        SqlBetweenOperator operator = (SqlBetweenOperator) call.getOperator();
        RexNode value = binder.bindOnce(call.operand(0));
        RexNode inside;
        if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
            RexNode first = binder.bindOnce(call.operand(1));
            RexNode second = binder.bindOnce(call.operand(2));
            inside = scalars.or(List.of(range(value, first, second, call), range(value, second, first, call)), call);
        } else {
            inside = range(value, binder.bind(call.operand(1)), binder.bind(call.operand(2)), call);
        }
        return operator.isNegated() ? scalars.not(inside, call) : inside;
    }

    private RexNode range(RexNode value, RexNode low, RexNode high, SqlNode place) {
        return scalars.and(
                List.of(
                        scalars.call(OperatorNames.GREATER_OR_EQUAL, place, value, low),
                        scalars.call(OperatorNames.LESS_OR_EQUAL, place, value, high)),
                place);
    }

    private RexNode match(SqlCall call) {
        if (FormNode.formOf(call.operand(1)) instanceof Form.Call any
                && (any.name().equals("any") || any.name().equals("some"))) {
            return matchAny(call, any.arguments());
        }
        SqlLikeOperator operator = (SqlLikeOperator) call.getOperator();
        String function = switch (call.getKind()) {
            case LIKE -> operator.isCaseSensitive() ? OperatorNames.LIKE : OperatorNames.ILIKE;
            case SIMILAR -> OperatorNames.SIMILAR_TO;
            default -> "regexp_like";
        };
        RexNode matches = scalars.call(function, call, binder.bindAll(call.getOperandList()));
        return operator.isNegated() ? scalars.not(matches, call) : matches;
    }

    /** {@code LIKE ANY} takes an array of patterns, or a list of several. */
    private RexNode matchAny(SqlCall call, List<SqlNode> patterns) {
        SqlParserPos position = call.getParserPosition();
        List<SqlNode> operands = new ArrayList<>(call.getOperandList());
        operands.set(1, new SqlIdentifier(PATTERN_PARAMETER, position));
        SqlNode test = new Form.Lambda(
                        List.of(PATTERN_PARAMETER), call.getOperator().createCall(position, operands))
                .at(position);
        SqlNode array = patterns.size() == 1
                ? patterns.get(0)
                : Form.Call.of("array", patterns).at(position);
        return binder.bind(Form.Call.of("any_match", List.of(array, test)).at(position));
    }

    private RexNode in(SqlCall call) {
        SqlNode value = call.operand(0);
        if (!(call.operand(1) instanceof SqlNodeList items)) {
            return new SubqueryBinder(binder).in(value, call.operand(1));
        }
        if (FormNode.formOf(value) instanceof Form.Row row
                && items.stream().allMatch(item -> FormNode.formOf(item) instanceof Form.Row)) {
            List<RexNode> fields = row.values().stream().map(binder::bindOnce).toList();
            List<RexNode> alternatives = items.stream()
                    .map(item -> allEqual(fields, (Form.Row) requireNonNull(FormNode.formOf(item)), item))
                    .toList();
            return scalars.or(alternatives, call);
        }
        List<RexNode> operands = new ArrayList<>(List.of(binder.bind(value)));
        operands.addAll(binder.bindAll(items));
        return scalars.build(call, operands, parts -> Expressions.in(parts.get(0), parts.subList(1, parts.size())));
    }

    /** An interval of months and days is applied in two steps, the months first. */
    private RexNode sum(SqlCall call) {
        int side = call.getKind() == SqlKind.PLUS && FormNode.formOf(call.operand(0)) instanceof Form.MixedInterval
                ? 0
                : 1;
        if (!(FormNode.formOf(call.operand(side)) instanceof Form.MixedInterval interval)) {
            return other(call);
        }
        String operator = call.getOperator().getName();
        RexNode months = Scalars.constant(DataType.INTERVAL_YEAR_MONTH, interval.months());
        RexNode time = Scalars.constant(DataType.INTERVAL_DAY_TIME, interval.micros());
        return scalars.call(
                operator, call, scalars.call(operator, call, binder.bind(call.operand(1 - side)), months), time);
    }
}
