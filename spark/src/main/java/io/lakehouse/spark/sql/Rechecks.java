package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.OperatorNames;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/**
 * Keeps Iceberg from having the last word on a condition. It takes null for unequal to any value, and Spark trusts it
 * with a condition on partition columns and with that of a DELETE. So one copy is there for Iceberg to skip files by,
 * and another in a form that Spark has to test itself.
 */
final class Rechecks {
    private static final Set<String> PREFIX_TESTS = Set.of(OperatorNames.LIKE, "starts_with");

    private Rechecks() {}

    static SqlNode of(SqlNode condition) {
        return Syntax.and(List.of(condition, hidden(condition)));
    }

    /**
     * Iceberg fails on testing a null partition value for a prefix, and only outside an OR does Spark rule that out.
     */
    static SqlNode of(Expression condition, Terms terms) {
        if (condition instanceof Expression.And and) {
            return Syntax.and(and.terms().stream().map(term -> of(term, terms)).toList());
        }
        boolean mayMeetNull = !isPrefixTest(condition) && hasPrefixTest(condition);
        return mayMeetNull ? hidden(terms.of(condition)) : of(terms.of(condition));
    }

    private static SqlNode hidden(SqlNode condition) {
        return Syntax.function("coalesce", condition, Syntax.FALSE);
    }

    private static boolean isPrefixTest(Expression condition) {
        return condition instanceof Expression.Call call && PREFIX_TESTS.contains(call.name());
    }

    private static boolean hasPrefixTest(Expression condition) {
        return isPrefixTest(condition) || condition.children().stream().anyMatch(Rechecks::hasPrefixTest);
    }
}
