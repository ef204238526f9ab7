package io.lakehouse.planner.parser;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The grammar's token kinds by their spelling. */
final class Symbols {
    private static final int LONGEST = 3;
    private static final Map<String, Integer> GRAMMAR_KINDS = grammarKinds();
    private static final Map<String, Integer> SYMBOL_KINDS = symbolKinds();

    private Symbols() {}

    /** The longest operator or punctuation mark that starts here, or null. */
    static @Nullable String longestAt(String text, int start) {
        for (int length = Math.min(LONGEST, text.length() - start); length > 0; length--) {
            String candidate = text.substring(start, start + length);
            if (SYMBOL_KINDS.containsKey(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    /** The kind of a symbol, or of a keyword in upper case. */
    static int kind(String spelling) {
        return requireNonNull(SYMBOL_KINDS.getOrDefault(spelling, GRAMMAR_KINDS.get(spelling)), spelling);
    }

    /** How a keyword or symbol is written; empty for the kinds of names and literals. */
    static String spelling(int kind) {
        String image = QueryGrammarConstants.tokenImage[kind];
        return image.startsWith("\"") ? image.substring(1, image.length() - 1) : "";
    }

    private static Map<String, Integer> grammarKinds() {
        Map<String, Integer> kinds = new HashMap<>();
        for (int kind = 0; kind < QueryGrammarConstants.tokenImage.length; kind++) {
            kinds.put(spelling(kind), kind);
        }
        return kinds;
    }

    private static Map<String, Integer> symbolKinds() {
        Map<String, Integer> kinds = new HashMap<>();
        for (String symbol : "( ) [ ] { } , . ; ? : :: => = <> < <= > >= + - * / %".split(" ", -1)) {
            kinds.put(symbol, requireNonNull(GRAMMAR_KINDS.get(symbol)));
        }
        for (String symbol : "|| <=> -> ->> ~ ~* !~ !~* & | ^ && @> <@ #> #>>".split(" ", -1)) {
            kinds.put(symbol, QueryGrammarConstants.OTHER_OPERATOR);
        }
        kinds.put("==", QueryGrammarConstants.EQ);
        kinds.put("!=", QueryGrammarConstants.NE);
        return kinds;
    }
}
