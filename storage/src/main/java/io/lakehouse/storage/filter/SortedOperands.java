package io.lakehouse.storage.filter;

import java.util.List;

/**
 * A predicate as a binary search and an operator on the sign of the search's last comparison. With one value that is a
 * plain comparison; with any other number the operator is an equality or its opposite.
 */
record SortedOperands(Filter.Operator operator, List<Object> values) {
    /** A prefix test becomes an equality, which the caller applies to the start of each value. */
    static SortedOperands of(Filter.Predicate predicate) {
        if (predicate instanceof Filter.Comparison comparison) {
            return new SortedOperands(comparison.operator(), List.of(comparison.value()));
        }
        if (predicate instanceof Filter.In in) {
            return new SortedOperands(Filter.Operator.EQUAL, in.values());
        }
        if (predicate instanceof Filter.StartsWith startsWith) {
            return new SortedOperands(Filter.Operator.EQUAL, List.of(startsWith.prefix()));
        }
        return new SortedOperands(
                Filter.Operator.NOT_EQUAL, of(predicate.negate()).values());
    }
}
