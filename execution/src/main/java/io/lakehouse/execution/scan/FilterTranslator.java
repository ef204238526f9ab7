package io.lakehouse.execution.scan;

import io.lakehouse.execution.evaluation.ConstantFolder;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a predicate into a storage {@link Filter}, which can prune, and whatever is left over. */
public final class FilterTranslator {
    private static final Map<String, Filter.Operator> COMPARISONS = Map.of(
            OperatorNames.EQUAL, Filter.Operator.EQUAL,
            OperatorNames.NOT_EQUAL, Filter.Operator.NOT_EQUAL,
            OperatorNames.LESS, Filter.Operator.LESS,
            OperatorNames.LESS_OR_EQUAL, Filter.Operator.LESS_OR_EQUAL,
            OperatorNames.GREATER, Filter.Operator.GREATER,
            OperatorNames.GREATER_OR_EQUAL, Filter.Operator.GREATER_OR_EQUAL);

    /** Each item of an IN list on a {@link RisingValue} costs two searches. */
    private static final int MAX_SEARCHED_ITEMS = 64;

    private final List<Field> fields;
    private final EvaluationContext context;

    /**
     * A predicate is TRUE exactly for the rows that pass both parts.
     *
     * @param remainder over the same columns as the predicate; the literal TRUE if the filter says it all
     */
    public record Translation(Filter filter, Expression remainder) {
        public boolean isComplete() {
            return remainder.equals(Expression.Literal.TRUE);
        }
    }

    /** A filter that every row passes for which some condition holds; if it is exact, no other row does. */
    private record Implied(Filter filter, boolean exact) {
        static final Implied NOTHING = new Implied(Filter.TRUE, false);
        static final Implied NEVER = new Implied(Filter.FALSE, true);

        /** From a filter that is TRUE, FALSE and NULL just where the condition is. */
        static Implied of(@Nullable Filter equivalent, boolean truth) {
            return equivalent == null ? NOTHING : new Implied(truth ? equivalent : equivalent.negate(), true);
        }
    }

    private FilterTranslator(List<Field> fields, EvaluationContext context) {
        this.context = context;
        this.fields = fields;
    }

    /** Translates a predicate whose columns are the given fields, with the parameters and zone of one run. */
    public static Translation translate(Expression predicate, List<Field> fields, EvaluationContext context) {
        FilterTranslator translator = new FilterTranslator(fields, context);
        List<Filter> filters = new ArrayList<>();
        List<Expression> remainder = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(ConstantFolder.fold(predicate, context))) {
            Implied implied = translator.when(conjunct, true);
            filters.add(implied.filter());
            if (!implied.exact()) {
                remainder.add(conjunct);
            }
        }
        return new Translation(Filter.and(filters), Expressions.and(remainder));
    }

    /** What follows from a condition being TRUE, or FALSE. */
    private Implied when(Expression condition, boolean truth) {
        if (condition instanceof Expression.Literal literal) {
            return new Implied(Boolean.valueOf(truth).equals(literal.value()) ? Filter.TRUE : Filter.FALSE, true);
        }
        if (condition instanceof Expression.Not not) {
            return when(not.input(), !truth);
        }
        if (condition instanceof Expression.And || condition instanceof Expression.Or) {
            List<Implied> terms =
                    condition.children().stream().map(term -> when(term, truth)).toList();
            List<Filter> filters = terms.stream().map(Implied::filter).toList();
            boolean allMustHold = (condition instanceof Expression.And) == truth;
            return new Implied(
                    allMustHold ? Filter.and(filters) : Filter.or(filters),
                    terms.stream().allMatch(Implied::exact));
        }
        if (condition instanceof Expression.IsNull test) {
            Field field = fieldOf(test.input());
            return Implied.of(field == null ? null : new Filter.IsNull(field), truth);
        }
        if (condition instanceof Expression.InList list) {
            return whenIn(list, truth);
        }
        if (condition instanceof Expression.Call call && call.arguments().size() == 2) {
            return whenCall(
                    call.name(), call.arguments().get(0), call.arguments().get(1), truth);
        }
        Field flag = fieldOf(condition);
        return flag == null || flag.type().kind() != TypeKind.BOOLEAN
                ? Implied.NOTHING
                : new Implied(Filter.equal(flag, truth), true);
    }

    private Implied whenCall(String name, Expression left, Expression right, boolean truth) {
        Filter.Operator operator = COMPARISONS.get(name);
        if (operator != null && right instanceof Expression.Literal literal) {
            return whenCompared(left, operator, literal, truth);
        }
        if (operator != null && left instanceof Expression.Literal literal) {
            return whenCompared(right, mirror(operator), literal, truth);
        }
        Field field = fieldOf(left);
        if (field == null
                || field.type().kind() != TypeKind.VARCHAR
                || !(right instanceof Expression.Literal literal && literal.value() instanceof String text)) {
            return Implied.NOTHING;
        }
        if (name.equals("starts_with")) {
            return Implied.of(new Filter.StartsWith(field, text), truth);
        }
        return name.equals(OperatorNames.LIKE) ? whenLike(field, text, truth) : Implied.NOTHING;
    }

    private Implied whenCompared(
            Expression operand, Filter.Operator operator, Expression.Literal literal, boolean truth) {
        ComparedField compared = comparedField(operand);
        if (compared == null) {
            return whenRising(operand, truth ? operator : opposite(operator), List.of(literal));
        }
        Object value = literal.value();
        if (value == null) {
            return Implied.NEVER;
        }
        Filter filter = compared.compare(truth ? operator : opposite(operator), literal.type(), value);
        return filter == null ? Implied.NOTHING : new Implied(filter, true);
    }

    private Implied whenIn(Expression.InList list, boolean truth) {
        ComparedField compared = comparedField(list.value());
        if (compared == null) {
            return truth ? whenRising(list.value(), Filter.Operator.EQUAL, list.items()) : Implied.NOTHING;
        }
        List<Object> values = new ArrayList<>();
        for (Expression item : list.items()) {
            if (!(item instanceof Expression.Literal literal)) {
                return Implied.NOTHING;
            }
            Object value = literal.value();
            if (value == null && !truth) {
                return Implied.NEVER;
            }
            Filter equality =
                    value == null ? Filter.FALSE : compared.compare(Filter.Operator.EQUAL, item.type(), value);
            if (equality instanceof Filter.Comparison comparison) {
                values.add(comparison.value());
            } else if (!Filter.FALSE.equals(equality)) {
                return Implied.NOTHING;
            }
        }
        if (values.isEmpty()) {
            return new Implied(truth ? Filter.FALSE : new Filter.IsNotNull(compared.field()), true);
        }
        return Implied.of(Filter.in(compared.field(), values), truth);
    }

    /** What follows from the comparison holding with any of the items. */
    private Implied whenRising(Expression operand, Filter.Operator operator, List<Expression> items) {
        RisingValue rising = RisingValue.of(operand, this::fieldOf, context);
        if (rising == null || items.size() > MAX_SEARCHED_ITEMS) {
            return Implied.NOTHING;
        }
        List<Filter> alternatives = new ArrayList<>();
        for (Expression item : items) {
            if (!(item instanceof Expression.Literal literal)) {
                return Implied.NOTHING;
            }
            Object value = literal.value();
            alternatives.add(value == null ? Filter.FALSE : rising.compare(operator, value));
        }
        return new Implied(Filter.or(alternatives), false);
    }

    private static Implied whenLike(Field field, String pattern, boolean truth) {
        int end = 0;
        while (end < pattern.length() && "%_\\".indexOf(pattern.charAt(end)) < 0) {
            end++;
        }
        String prefix = pattern.substring(0, end);
        String rest = pattern.substring(end);
        if (rest.isEmpty()) {
            return Implied.of(Filter.equal(field, prefix), truth);
        }
        if (rest.equals("%")) {
            return Implied.of(new Filter.StartsWith(field, prefix), truth);
        }
        return truth && !prefix.isEmpty() ? new Implied(new Filter.StartsWith(field, prefix), false) : Implied.NOTHING;
    }

    private @Nullable ComparedField comparedField(Expression operand) {
        Field field = fieldOf(operand instanceof Expression.Cast cast ? cast.input() : operand);
        return field == null ? null : ComparedField.of(field, operand.type());
    }

    /** The column, or member of a struct, that an expression reads as it is. */
    private @Nullable Field fieldOf(Expression expression) {
        if (expression instanceof Expression.Column column) {
            return fields.get(column.index());
        }
        if (expression instanceof Expression.FieldAccess access) {
            Field parent = fieldOf(access.input());
            return parent == null ? null : parent.type().children().get(access.index());
        }
        return null;
    }

    private static Filter.Operator mirror(Filter.Operator operator) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL -> operator;
            case LESS -> Filter.Operator.GREATER;
            case LESS_OR_EQUAL -> Filter.Operator.GREATER_OR_EQUAL;
            case GREATER -> Filter.Operator.LESS;
            case GREATER_OR_EQUAL -> Filter.Operator.LESS_OR_EQUAL;
        };
    }

    private static Filter.Operator opposite(Filter.Operator operator) {
        return switch (operator) {
            case EQUAL -> Filter.Operator.NOT_EQUAL;
            case NOT_EQUAL -> Filter.Operator.EQUAL;
            case LESS -> Filter.Operator.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Filter.Operator.GREATER;
            case GREATER -> Filter.Operator.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Filter.Operator.LESS;
        };
    }
}
