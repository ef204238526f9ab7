package io.lakehouse.planner.catalog;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.plain.ParquetFiles;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Set;

/** The table functions that read files. */
final class TableFunctions {
    private static final String READ_PARQUET = "read_parquet";

    /** With those that the analyzer expands itself, for suggestions. */
    private static final List<String> NAMES = List.of(READ_PARQUET, "generate_series", "unnest", TableChanges.NAME);

    private TableFunctions() {}

    static Snapshot call(String name, List<Expression.Literal> arguments, Set<String> options, Warehouse warehouse) {
        if (!name.equals(READ_PARQUET)) {
            throw new LakehouseException(
                    ErrorCode.FUNCTION_NOT_FOUND,
                    "There is no table function '" + name + "'." + Suggestions.didYouMean(name, NAMES));
        }
        if (!options.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    name + " has no option '" + options.iterator().next() + "'");
        }
        return ParquetFiles.snapshot(warehouse.store(), patterns(name, arguments));
    }

    private static List<String> patterns(String function, List<Expression.Literal> arguments) {
        Expression.Literal argument = arguments.size() == 1 ? arguments.get(0) : Expression.Literal.FALSE;
        if (argument.value() instanceof String pattern) {
            return List.of(pattern);
        }
        if (argument.type().kind() == TypeKind.ARRAY
                && argument.value() instanceof List<?> patterns
                && !patterns.isEmpty()
                && patterns.stream().allMatch(String.class::isInstance)) {
            return patterns.stream().map(String.class::cast).toList();
        }
        throw new LakehouseException(
                ErrorCode.INVALID_ARGUMENT, function + " takes a path or pattern, or an array of them");
    }
}
