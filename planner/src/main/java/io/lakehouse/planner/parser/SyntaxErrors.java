package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Turns the generated grammar's failures, which list every possible token, into one short sentence. */
final class SyntaxErrors {
    /** Keywords that the grammar would take, but that we refuse later or that are too rare to suggest. */
    private static final Set<String> NOT_OFFERED = Set.of(
            "ALLOW",
            "DISALLOW",
            "ASOF",
            "MATCH_CONDITION",
            "FORMAT",
            "A",
            "EMPTY",
            "JSON",
            "MINUS",
            "VALUE",
            "UNIQUE",
            "SEMI",
            "ANTI",
            "NATURAL",
            "OUTER",
            "INNER",
            "CROSS",
            "LEFT",
            "RIGHT",
            "FULL",
            "LATERAL",
            ".",
            ":",
            "[");

    private SyntaxErrors() {}

    static LakehouseException of(ParseException failure, Cursor cursor) {
        if (failure.expectedTokenSequences == null) {
            return cursor.unexpected();
        }
        // The longest sequences that were tried got furthest, and failed on their last token.
        int reach = reach(failure);
        Set<Integer> kinds = new LinkedHashSet<>();
        for (int[] sequence : failure.expectedTokenSequences) {
            if (sequence.length == reach) {
                kinds.add(sequence[reach - 1]);
            }
        }
        return cursor.unexpected(cursor.peek(reach - 1), describe(kinds));
    }

    /** The error for text that follows a complete statement. */
    static LakehouseException leftOver(ParseException attempts, Cursor cursor) {
        return reach(attempts) > 1 ? of(attempts, cursor) : cursor.expected("the end of the statement");
    }

    static LakehouseException of(CalciteContextException failure) {
        Throwable reason = Objects.requireNonNullElse(failure.getCause(), failure);
        return Places.error(
                ErrorCode.SYNTAX,
                new SqlParserPos(failure.getPosLine(), failure.getPosColumn()),
                String.valueOf(reason.getMessage()));
    }

    private static int reach(ParseException failure) {
        return Arrays.stream(failure.expectedTokenSequences)
                .mapToInt(sequence -> sequence.length)
                .max()
                .orElse(1);
    }

    private static List<String> describe(Set<Integer> kinds) {
        if (kinds.contains(QueryGrammarConstants.DECIMAL_NUMERIC_LITERAL)) {
            return List.of("an expression");
        }
        if (kinds.contains(QueryGrammarConstants.LATERAL)) {
            return List.of("a table");
        }
        if (kinds.contains(QueryGrammarConstants.IDENTIFIER)) {
            return List.of("a name");
        }
        return kinds.stream()
                .map(Symbols::spelling)
                .filter(spelling -> !spelling.isEmpty() && !NOT_OFFERED.contains(spelling))
                .map(Cursor::display)
                .toList();
    }
}
