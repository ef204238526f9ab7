package io.lakehouse.storage.arrow;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.Filter.Operator;
import io.lakehouse.storage.type.Field;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A condition for an {@link ArrowScan}. A row passes when SQL would say TRUE, so a null passes no comparison.
 *
 * <p>A member of a struct is named {@code column.member}. A value is a {@code Boolean}, {@code Number},
 * {@code String}, {@code byte[]}, {@code UUID}, {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime} or, for a
 * zoned timestamp, an {@code Instant}. One that the column's type cannot hold exactly is refused, never rounded.
 */
public final class ScanFilter {
    private final Function<ColumnLookup, Filter> binder;

    private ScanFilter(Function<ColumnLookup, Filter> binder) {
        this.binder = binder;
    }

    public static ScanFilter equal(String column, Object value) {
        return compare(column, Operator.EQUAL, value);
    }

    public static ScanFilter notEqual(String column, Object value) {
        return compare(column, Operator.NOT_EQUAL, value);
    }

    public static ScanFilter less(String column, Object value) {
        return compare(column, Operator.LESS, value);
    }

    public static ScanFilter lessOrEqual(String column, Object value) {
        return compare(column, Operator.LESS_OR_EQUAL, value);
    }

    public static ScanFilter greater(String column, Object value) {
        return compare(column, Operator.GREATER, value);
    }

    public static ScanFilter greaterOrEqual(String column, Object value) {
        return compare(column, Operator.GREATER_OR_EQUAL, value);
    }

    public static ScanFilter in(String column, Collection<?> values) {
        List<?> copy = List.copyOf(values);
        return on(
                column,
                field -> Filter.in(
                        field,
                        copy.stream()
                                .map(value -> FilterValues.box(field, value))
                                .toList()));
    }

    public static ScanFilter isNull(String column) {
        return on(column, Filter.IsNull::new);
    }

    public static ScanFilter isNotNull(String column) {
        return on(column, Filter.IsNotNull::new);
    }

    public static ScanFilter startsWith(String column, String prefix) {
        return on(column, field -> new Filter.StartsWith(field, (String) FilterValues.box(field, prefix)));
    }

    /** With no operands, every row passes. */
    public static ScanFilter and(ScanFilter... operands) {
        List<ScanFilter> copy = List.of(operands);
        return new ScanFilter(lookup -> Filter.and(bindAll(copy, lookup)));
    }

    /** With no operands, no row passes. */
    public static ScanFilter or(ScanFilter... operands) {
        List<ScanFilter> copy = List.of(operands);
        return new ScanFilter(lookup -> Filter.or(bindAll(copy, lookup)));
    }

    public static ScanFilter not(ScanFilter operand) {
        return new ScanFilter(lookup -> operand.bind(lookup).negate());
    }

    Filter bind(ColumnLookup lookup) {
        return binder.apply(lookup);
    }

    private static List<Filter> bindAll(List<ScanFilter> filters, ColumnLookup lookup) {
        return filters.stream().map(filter -> filter.bind(lookup)).toList();
    }

    private static ScanFilter compare(String column, Operator operator, Object value) {
        Objects.requireNonNull(value, "nothing compares with null: use isNull");
        return on(column, field -> new Filter.Comparison(field, operator, FilterValues.box(field, value)));
    }

    private static ScanFilter on(String column, Function<Field, Filter> predicate) {
        return new ScanFilter(lookup -> predicate.apply(lookup.columnOrMember(column)));
    }
}
