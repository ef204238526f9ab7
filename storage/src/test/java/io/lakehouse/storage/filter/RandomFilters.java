package io.lakehouse.storage.filter;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.RandomValues;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded filters whose values are often those of the rows, and SQL's own answer for each row. */
public final class RandomFilters {
    private final Random random;
    private final RandomValues values;

    public RandomFilters(long seed) {
        random = new Random(seed);
        values = new RandomValues(seed);
    }

    /** A tree of predicates on the primitive columns of some rows. */
    public Filter next(Schema schema, List<List<Object>> rows, int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            List<Filter> operands = List.of(next(schema, rows, depth - 1), next(schema, rows, depth - 1));
            return random.nextInt(3) > 0 ? Filter.and(operands) : Filter.or(operands);
        }
        int column = random.nextInt(schema.size());
        Field field = schema.field(column);
        Supplier<Object> operand = () -> {
            Object present = rows.get(random.nextInt(rows.size())).get(column);
            return present != null && random.nextInt(4) > 0 ? present : values.value(field.required());
        };
        Filter predicate = predicate(field, operand);
        return random.nextBoolean() ? predicate : predicate.negate();
    }

    private Filter predicate(Field field, Supplier<Object> operand) {
        int choice = random.nextInt(8);
        if (choice == 0 || field.type().kind().isNested() || field.type().kind() == TypeKind.NULL) {
            return new Filter.IsNull(field);
        }
        if (choice <= 2) {
            return new Filter.In(
                    field, Stream.generate(operand).limit(random.nextInt(6)).toList());
        }
        if (choice == 3 && operand.get() instanceof String text) {
            int codePoints = random.nextInt(1 + text.codePointCount(0, text.length()));
            return new Filter.StartsWith(field, text.substring(0, text.offsetByCodePoints(0, codePoints)));
        }
        Filter.Operator[] operators = Filter.Operator.values();
        return new Filter.Comparison(field, operators[random.nextInt(operators.length)], operand.get());
    }

    /** Whether a boxed row passes, worked out without any of the code under test. */
    public static boolean passes(Filter filter, Schema schema, List<Object> row) {
        if (filter instanceof Filter.And and) {
            return and.operands().stream().allMatch(operand -> passes(operand, schema, row));
        }
        if (filter instanceof Filter.Or or) {
            return or.operands().stream().anyMatch(operand -> passes(operand, schema, row));
        }
        if (filter instanceof Filter.Predicate predicate) {
            Object value = row.get(schema.fields().indexOf(predicate.field()));
            return value == null ? predicate instanceof Filter.IsNull : holds(predicate, value);
        }
        return filter.equals(Filter.TRUE);
    }

    private static boolean holds(Filter.Predicate predicate, Object value) {
        if (predicate instanceof Filter.Comparison comparison) {
            int order = Values.compare(value, comparison.value());
            String symbol = comparison.operator().symbol();
            return symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        }
        if (predicate instanceof Filter.In in) {
            return in.values().stream().anyMatch(candidate -> Values.compare(value, candidate) == 0);
        }
        if (predicate instanceof Filter.StartsWith startsWith) {
            return ((String) value).startsWith(startsWith.prefix());
        }
        return !(predicate instanceof Filter.IsNull) && !holds(predicate.negate(), value);
    }
}
