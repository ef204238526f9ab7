package io.lakehouse.planner.parser;

import java.util.List;
import java.util.Set;

/**
 * Decides which words of a statement are keywords of the query grammar. A few always are. The others are keywords
 * only between the neighbours that their clause needs, and names everywhere else.
 */
final class Keywords {
    static final Set<String> RESERVED = Set.of(
            "ALL",
            "AND",
            "AS",
            "BETWEEN",
            "CASE",
            "DISTINCT",
            "ELSE",
            "EXCEPT",
            "FALSE",
            "FOR",
            "FROM",
            "HAVING",
            "IN",
            "INTERSECT",
            "INTO",
            "IS",
            "JOIN",
            "LATERAL",
            "LIKE",
            "NOT",
            "NULL",
            "ON",
            "OR",
            "QUALIFY",
            "SELECT",
            "TABLE",
            "THEN",
            "TRUE",
            "UNION",
            "USING",
            "WHEN",
            "WHERE",
            "WITH");

    /** The keywords with which an operand, or a sort key, can end. */
    private static final String[] OPERAND_ENDS = {
        ")", "]", "}", "?", "NULL", "TRUE", "FALSE", "UNKNOWN", "END", "ASC", "DESC", "FIRST", "LAST"
    };

    private final List<Lexeme> tokens;
    private int index;
    private int openCases;

    private Keywords(List<Lexeme> tokens) {
        this.tokens = tokens;
    }

    /** Sets the kind of each keyword. The list ends with the end of the text. */
    static void mark(List<Lexeme> tokens) {
        new Keywords(tokens).markAll();
    }

    private void markAll() {
        for (index = 0; index < tokens.size(); index++) {
            Lexeme token = tokens.get(index);
            if (token.word && !at(-1).is(".") && isKeyword(token.spelling)) {
                token.kind = Symbols.kind(token.is("MINUS") ? "EXCEPT" : token.spelling);
                openCases += token.is("CASE") ? 1 : 0;
                openCases -= token.is("END") ? 1 : 0;
            }
        }
    }

    private boolean isKeyword(String word) {
        Lexeme before = at(-1);
        Lexeme after = at(1);
        return switch (word) {
            case "GROUP", "ORDER", "PARTITION" -> after.is("BY");
            case "BY" -> before.isAny("GROUP", "ORDER", "PARTITION");
            case "ASC", "DESC" -> followsOperand();
            case "END" -> openCases > 0 && followsOperand();
            case "NULLS" -> after.isAny("FIRST", "LAST");
            case "FIRST", "LAST" -> before.is("NULLS");
            case "LIMIT", "OFFSET" -> (followsOperand() || before.isAny("ALL", "*")) && startsCount(after);
            case "FETCH" -> after.isAny("FIRST", "NEXT");
            case "WINDOW" -> at(2).is("AS") && at(3).is("(");
            case "VALUES" -> startsRow(after);
            case "EXISTS", "ROLLUP", "CUBE" -> after.is("(");
            case "GROUPING" -> after.is("SETS");
            case "SETS" -> before.is("GROUPING");
            case "RECURSIVE" -> before.is("WITH") && !after.isAny("AS", "(");
            case "MINUS" -> followsOperand() && after.isAny("SELECT", "(", "ALL");
            default -> RESERVED.contains(word) || isJoinKeyword(word, after) || isPredicateKeyword(word, before, after);
        };
    }

    private boolean isJoinKeyword(String word, Lexeme after) {
        return switch (word) {
            case "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "OUTER", "SEMI", "ANTI" ->
                !at(-1).is("AS") && after.isAny("JOIN", "APPLY", "OUTER", "SEMI", "ANTI");
            case "NATURAL", "ASOF" -> after.isAny("JOIN", "INNER", "LEFT", "RIGHT", "FULL");
            case "APPLY" -> at(-1).isAny("CROSS", "OUTER");
            default -> false;
        };
    }

    private boolean isPredicateKeyword(String word, Lexeme before, Lexeme after) {
        return switch (word) {
            case "ILIKE", "RLIKE" -> followsOperand() || before.is("NOT");
            case "SIMILAR" -> after.is("TO");
            case "TO" -> before.is("SIMILAR");
            case "ESCAPE" -> followsOperand() && (after.isString() || after.is("?"));
            case "SYMMETRIC", "ASYMMETRIC" -> before.is("BETWEEN") && !after.is("AND");
            case "SOME", "ANY" -> after.is("(") && before.isAny("=", "==", "<>", "!=", "<", "<=", ">", ">=");
            case "UNKNOWN" -> before.is("IS") || (before.is("NOT") && at(-2).is("IS"));
            default -> false;
        };
    }

    private boolean followsOperand() {
        return endsOperand(at(-1));
    }

    static boolean endsOperand(Lexeme token) {
        return token.isName() || (token.spelling.isEmpty() && !token.isEnd()) || token.isAny(OPERAND_ENDS);
    }

    private static boolean startsCount(Lexeme token) {
        return token.isNumber() || token.isAny("?", "(", "ALL", "NULL", "-", "CAST");
    }

    private boolean startsRow(Lexeme token) {
        boolean queryMayStart = index == 0 || at(-1).isAny("(", "AS", "ALL", "UNION", "EXCEPT", "INTERSECT", "EXPLAIN");
        return token.is("(")
                || token.isNumber()
                || token.isString()
                || token.isAny("?", "ROW", "NULL", "TRUE", "FALSE")
                || (queryMayStart && token.word && !RESERVED.contains(token.spelling))
                || (index == 0 && token.isAny("-", "CASE"));
    }

    /** A neighbour, or the end of the text for one that does not exist. */
    private Lexeme at(int offset) {
        int wanted = index + offset;
        return tokens.get(wanted < 0 || wanted >= tokens.size() ? tokens.size() - 1 : wanted);
    }
}
