package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns the generated grammar's failures, which list every possible token, into one short sentence. */
final class SyntaxErrors {
    /** Keywords that the grammar would take, but that we refuse later or that are too rare to suggest. */
    private static final Set<String> NOT_OFFERED = Set.of(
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

    private static final Set<String> OPERATORS = Set.of(
            "+ - * / % = == <> != < <= > >= , AND OR NOT IS IN LIKE ILIKE BETWEEN JOIN INNER LEFT RIGHT FULL OUTER CROSS"
                    .split(" ", -1));

    private SyntaxErrors() {}

    static LakehouseException of(ParseException failure, Cursor cursor) {
        Set<Integer> kinds = new LinkedHashSet<>();
        for (int[] sequence : Objects.requireNonNullElse(failure.expectedTokenSequences, new int[0][])) {
            kinds.add(sequence[0]);
        }
        return cursor.unexpected(describe(kinds));
    }

    /**
     * The error for an operator or join that the grammar left unread because what follows it is wrong; null if none
     * comes next.
     */
    static @Nullable LakehouseException afterOperator(Cursor cursor) {
        int length = 0;
        while (isOperator(cursor.peek(length))) {
            length++;
        }
        if (length == 0 || !Keywords.endsOperand(cursor.previous())) {
            return null;
        }
        Lexeme last = cursor.peek(length - 1);
        List<String> expected = List.of("an expression");
        if (last.is("JOIN")) {
            expected = List.of("a table");
        } else if (last.is("IN")) {
            expected = List.of("'('");
        } else if (last.is("IS") || (last.is("NOT") && cursor.at("IS", "NOT"))) {
            expected = List.of("NULL", "TRUE", "FALSE", "DISTINCT FROM");
        } else if (length == 1 && last.is("NOT")) {
            expected = List.of("IN", "LIKE", "BETWEEN");
        } else if (Keywords.endsOperand(cursor.peek(length))
                && !cursor.peek(length).is(")")) {
            return null;
        }
        return cursor.mismatch(cursor.peek(length), expected);
    }

    private static boolean isOperator(Lexeme token) {
        return token.kind == QueryGrammarConstants.OTHER_OPERATOR
                || (!token.isName() && OPERATORS.contains(token.spelling));
    }

    static LakehouseException of(CalciteContextException failure) {
        Throwable reason = Objects.requireNonNullElse(failure.getCause(), failure);
        return Places.error(
                ErrorCode.SYNTAX,
                new SqlParserPos(failure.getPosLine(), failure.getPosColumn()),
                String.valueOf(reason.getMessage()));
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
