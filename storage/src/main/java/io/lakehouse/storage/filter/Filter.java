package io.lakehouse.storage.filter;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Values;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A condition on rows that storage can both prune by and apply exactly. A row passes when SQL would say TRUE.
 *
 * <p>There is no NOT: negation is pushed down to the predicates. A predicate's field is a column, or a member of a
 * struct at any depth (never a part of an array or map), and is identified by its id. Values are never null, are boxed
 * as the field's own type, and compare as {@link Values#compare} says. Fields of nested types take only null tests.
 */
public sealed interface Filter {
    Filter TRUE = new Constant(true);
    Filter FALSE = new Constant(false);

    /** SQL's NOT. A row for which this filter is NULL passes neither this nor its negation. */
    Filter negate();

    /** This filter with every predicate replaced, and simplified again. */
    Filter rewrite(Function<Predicate, Filter> replacement);

    /** The operands of the outermost AND: none for {@link #TRUE}, otherwise at least this filter. */
    default List<Filter> conjuncts() {
        if (this instanceof And and) {
            return and.operands();
        }
        return equals(TRUE) ? List.of() : List.of(this);
    }

    /** The ids of the fields that this filter reads. */
    default Set<Integer> fieldIds() {
        Set<Integer> ids = new LinkedHashSet<>();
        predicates().forEach(predicate -> ids.add(predicate.field().id()));
        return ids;
    }

    /** Every predicate, from left to right. */
    default List<Predicate> predicates() {
        if (this instanceof Junction junction) {
            return junction.operands().stream()
                    .flatMap(operand -> operand.predicates().stream())
                    .toList();
        }
        return this instanceof Predicate predicate ? List.of(predicate) : List.of();
    }

    static Filter and(Filter... operands) {
        return and(List.of(operands));
    }

    /** The conjunction, without nesting, constants or repeats. */
    static Filter and(List<? extends Filter> operands) {
        Set<Filter> flat = new LinkedHashSet<>();
        operands.forEach(operand -> flat.addAll(operand.conjuncts()));
        if (flat.isEmpty() || flat.contains(FALSE)) {
            return flat.isEmpty() ? TRUE : FALSE;
        }
        return flat.size() == 1 ? flat.iterator().next() : new And(List.copyOf(flat));
    }

    static Filter or(Filter... operands) {
        return or(List.of(operands));
    }

    /** The disjunction, without nesting, constants or repeats. */
    static Filter or(List<? extends Filter> operands) {
        Set<Filter> flat = new LinkedHashSet<>();
        operands.forEach(operand -> flat.addAll(operand instanceof Or or ? or.operands() : List.of(operand)));
        flat.remove(FALSE);
        if (flat.isEmpty() || flat.contains(TRUE)) {
            return flat.isEmpty() ? FALSE : TRUE;
        }
        return flat.size() == 1 ? flat.iterator().next() : new Or(List.copyOf(flat));
    }

    static Filter equal(Field field, Object value) {
        return new Comparison(field, Operator.EQUAL, value);
    }

    /** Membership in any number of values, in its simplest form. */
    static Filter in(Field field, Collection<?> values) {
        List<Object> distinct = sortedDistinct(values);
        return switch (distinct.size()) {
            case 0 -> FALSE;
            case 1 -> equal(field, distinct.get(0));
            default -> new In(field, distinct);
        };
    }

    private static List<Object> sortedDistinct(Collection<?> values) {
        Set<Object> sorted = new TreeSet<>(Values::compare);
        sorted.addAll(values);
        return List.copyOf(sorted);
    }

    /** How a {@link Comparison} compares its field with its value. */
    enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">=");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        /** Whether the operator holds, given the sign of the field compared with the value. */
        public boolean holds(int order) {
            return switch (this) {
                case EQUAL -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case LESS_OR_EQUAL -> order <= 0;
                case GREATER -> order > 0;
                case GREATER_OR_EQUAL -> order >= 0;
            };
        }

        public Operator negate() {
            return switch (this) {
                case EQUAL -> NOT_EQUAL;
                case NOT_EQUAL -> EQUAL;
                case LESS -> GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> GREATER;
                case GREATER -> LESS_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS;
            };
        }

        /** The operator that means the same with its sides exchanged. */
        public Operator flip() {
            return switch (this) {
                case EQUAL, NOT_EQUAL -> this;
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            };
        }

        public String symbol() {
            return symbol;
        }
    }

    /** {@link #TRUE} or {@link #FALSE}. */
    final class Constant implements Filter {
        private final boolean value;

        private Constant(boolean value) {
            this.value = value;
        }

        public boolean value() {
            return value;
        }

        @Override
        public Filter negate() {
            return value ? FALSE : TRUE;
        }

        @Override
        public Filter rewrite(Function<Predicate, Filter> replacement) {
            return this;
        }

        @Override
        public String toString() {
            return value ? "TRUE" : "FALSE";
        }
    }

    /** An AND or an OR. */
    sealed interface Junction extends Filter {
        List<Filter> operands();
    }

    /** Made by {@link #and}. */
    record And(List<Filter> operands) implements Junction {
        @Override
        public Filter negate() {
            return or(operands.stream().map(Filter::negate).toList());
        }

        @Override
        public Filter rewrite(Function<Predicate, Filter> replacement) {
            return and(operands.stream()
                    .map(operand -> operand.rewrite(replacement))
                    .toList());
        }

        @Override
        public String toString() {
            return operands.stream().map(Filter::toString).collect(joining(" AND "));
        }
    }

    /** Made by {@link #or}. */
    record Or(List<Filter> operands) implements Junction {
        @Override
        public Filter negate() {
            return and(operands.stream().map(Filter::negate).toList());
        }

        @Override
        public Filter rewrite(Function<Predicate, Filter> replacement) {
            return or(operands.stream()
                    .map(operand -> operand.rewrite(replacement))
                    .toList());
        }

        @Override
        public String toString() {
            return operands.stream().map(Filter::toString).collect(joining(" OR ", "(", ")"));
        }
    }

    /** A test of one field. */
    sealed interface Predicate extends Filter {
        Field field();

        @Override
        Predicate negate();

        @Override
        default Filter rewrite(Function<Predicate, Filter> replacement) {
            return replacement.apply(this);
        }
    }

    record Comparison(Field field, Operator operator, Object value) implements Predicate {
        @Override
        public Predicate negate() {
            return new Comparison(field, operator.negate(), value);
        }

        @Override
        public String toString() {
            return field.name() + " " + operator.symbol() + " " + Literals.text(field.type(), value);
        }
    }

    /** Keeps its values sorted and distinct. */
    record In(Field field, List<Object> values) implements Predicate {
        public In {
            values = sortedDistinct(values);
        }

        @Override
        public Predicate negate() {
            return new NotIn(field, values);
        }

        @Override
        public String toString() {
            return field.name() + " IN " + Literals.listText(field.type(), values);
        }
    }

    /** Keeps its values sorted and distinct. A null does not pass. */
    record NotIn(Field field, List<Object> values) implements Predicate {
        public NotIn {
            values = sortedDistinct(values);
        }

        @Override
        public Predicate negate() {
            return new In(field, values);
        }

        @Override
        public String toString() {
            return field.name() + " NOT IN " + Literals.listText(field.type(), values);
        }
    }

    record IsNull(Field field) implements Predicate {
        @Override
        public Predicate negate() {
            return new IsNotNull(field);
        }

        @Override
        public String toString() {
            return field.name() + " IS NULL";
        }
    }

    record IsNotNull(Field field) implements Predicate {
        @Override
        public Predicate negate() {
            return new IsNull(field);
        }

        @Override
        public String toString() {
            return field.name() + " IS NOT NULL";
        }
    }

    /** On a VARCHAR. */
    record StartsWith(Field field, String prefix) implements Predicate {
        @Override
        public Predicate negate() {
            return new NotStartsWith(field, prefix);
        }

        @Override
        public String toString() {
            return "starts_with(" + field.name() + ", " + Literals.text(field.type(), prefix) + ")";
        }
    }

    /** On a VARCHAR. A null does not pass. */
    record NotStartsWith(Field field, String prefix) implements Predicate {
        @Override
        public Predicate negate() {
            return new StartsWith(field, prefix);
        }

        @Override
        public String toString() {
            return "NOT " + negate();
        }
    }
}
