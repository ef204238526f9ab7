package io.lakehouse.planner.parser;

import com.google.common.primitives.Longs;
import io.lakehouse.planner.syntax.Fragment;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;

/**
 * Walks the tokens that the generated grammar also reads, for the parts of the language that are parsed in Java. Words
 * are matched by their spelling, whether or not they are keywords. It remembers what was tried at the current token,
 * to say what was expected there.
 */
final class Cursor {
    private static final int MAX_QUOTED_LENGTH = 40;
    private static final int MAX_ALTERNATIVES = 12;
    private static final int MIN_TYPO_LENGTH = 4;
    private static final List<String> CLAUSE_WORDS =
            List.of("FROM", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "JOIN", "UNION");

    private final String text;
    private final QueryGrammar grammar;
    private final Set<String> tried = new LinkedHashSet<>();
    private int triedAt = -1;

    Cursor(String text, QueryGrammar grammar) {
        this.text = text;
        this.grammar = grammar;
    }

    Lexeme peek() {
        return peek(0);
    }

    Lexeme peek(int ahead) {
        return (Lexeme) grammar.getToken(ahead + 1);
    }

    /**
     * The token that follows one which has been peeked at. Unlike {@link #peek(int)}, it costs the same at any
     * distance.
     */
    Lexeme after(Lexeme token) {
        if (token.next == null) {
            token.next = grammar.token_source.getNextToken();
        }
        return (Lexeme) token.next;
    }

    /** The last token read, or before the first the one that comes next. */
    Lexeme previous() {
        return grammar.token instanceof Lexeme last ? last : peek();
    }

    Lexeme next() {
        return (Lexeme) grammar.getNextToken();
    }

    /** Whether these words or symbols come next. */
    boolean at(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    /** Consumes the sequence if it comes next, without offering it in an error if it does not. */
    boolean skip(String... sequence) {
        if (!at(sequence)) {
            return false;
        }
        for (int i = 0; i < sequence.length; i++) {
            next();
        }
        return true;
    }

    /** Consumes the sequence if it comes next. */
    boolean accept(String... sequence) {
        if (skip(sequence)) {
            return true;
        }
        remember(display(String.join(" ", sequence)));
        return false;
    }

    /** Consumes the first word or any of its synonyms. */
    boolean acceptAny(String word, String... synonyms) {
        if (peek().isAny(synonyms)) {
            next();
            return true;
        }
        return accept(word);
    }

    void expect(String... sequence) {
        for (String part : sequence) {
            if (!accept(part)) {
                throw unexpected();
            }
        }
    }

    /** A name: quoted, or any word that is not reserved. */
    String name() {
        Lexeme token = peek();
        if (!token.isName() && (!token.word || Keywords.RESERVED.contains(token.spelling))) {
            throw expected("a name");
        }
        return next().name();
    }

    /** A name in a place where even a reserved word can mean nothing else. */
    String anyName() {
        return peek().word ? next().name() : name();
    }

    QualifiedName qualifiedName() {
        List<String> parts = new ArrayList<>(List.of(name()));
        while (skip(".")) {
            parts.add(name());
        }
        return new QualifiedName(parts);
    }

    String string() {
        if (!peek().isString()) {
            throw expected("a string in single quotes");
        }
        return next().image;
    }

    long integer() {
        String sign = skip("-") ? "-" : "";
        Long value = peek().isNumber() ? Longs.tryParse(sign + peek().image) : null;
        if (value == null) {
            throw expected("a whole number");
        }
        next();
        return value;
    }

    /** A whole number from 0 to the largest INTEGER. */
    int count() {
        Lexeme token = peek();
        long value = integer();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw token.error("The number " + value + " is out of range here");
        }
        return (int) value;
    }

    <T> List<T> commaSeparated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    <T> List<T> parenthesized(Supplier<T> item) {
        expect("(");
        List<T> items = commaSeparated(item);
        expect(")");
        return items;
    }

    /** A list in parentheses, or the same without them. */
    <T> List<T> list(Supplier<T> item) {
        return at("(") ? parenthesized(item) : commaSeparated(item);
    }

    /** What the parser reads, with the text that it read. */
    Fragment fragment(Supplier<SqlNode> parser) {
        Lexeme first = peek();
        SqlNode node = parser.get();
        return new Fragment(node, text.substring(first.start, previous().end));
    }

    /** The tokens from this one to the last one read, with one space for each gap between them. */
    String compactTextFrom(Lexeme first) {
        StringBuilder compact = new StringBuilder();
        int end = first.start;
        for (Lexeme token = first; end < previous().end; token = (Lexeme) token.next) {
            compact.append(token.start > end ? " " : "").append(text, token.start, token.end);
            end = token.end;
        }
        return compact.toString();
    }

    LakehouseException expected(String description) {
        remember(description);
        return unexpected();
    }

    /** The error for a token that is none of the things tried at it. */
    LakehouseException unexpected() {
        return unexpected(List.of());
    }

    LakehouseException unexpected(List<String> alsoExpected) {
        LakehouseException further = SyntaxErrors.afterOperator(this);
        if (further != null) {
            return further;
        }
        // A misspelt keyword is often read as an alias, so that the trouble shows one token later.
        Lexeme previous = previous();
        if (previous.word && previous.isName()) {
            if (previous.isAny("GROUP", "ORDER", "PARTITION")) {
                return mismatch(peek(), List.of("BY"));
            }
            Optional<String> meant = previous.image.length() < MIN_TYPO_LENGTH
                    ? Optional.empty()
                    : Suggestions.nearest(previous.image, CLAUSE_WORDS).filter(word -> !previous.is(word));
            if (meant.isPresent()) {
                String message = mismatch(peek(), withTried(alsoExpected)).getMessage();
                return new LakehouseException(
                        ErrorCode.SYNTAX, message + " Is '" + previous.image + "' meant to be " + meant.get() + "?");
            }
        }
        return mismatch(peek(), withTried(alsoExpected));
    }

    private Collection<String> withTried(List<String> alsoExpected) {
        Set<String> all = new LinkedHashSet<>(alsoExpected);
        if (peek().start == triedAt) {
            all.addAll(tried);
        }
        return all;
    }

    /** The error for finding one token where any of some others should be. */
    LakehouseException mismatch(Lexeme found, Collection<String> expected) {
        List<String> options = List.copyOf(expected);
        String what = found.isEnd() ? "the end of the statement" : shorten(text.substring(found.start, found.end));
        String hint = "";
        if (found.word && Keywords.RESERVED.contains(found.spelling) && options.contains("a name")) {
            hint = " To use this keyword as a name, put it in double quotes.";
        } else if (found.word) {
            hint = Suggestions.didYouMean(
                    found.image,
                    options.stream()
                            .filter(option -> option.matches("[A-Z]{3}[A-Z ]*"))
                            .toList());
        }
        if (options.isEmpty() || options.size() > MAX_ALTERNATIVES) {
            return found.error("Did not expect " + what + "." + hint);
        }
        int last = options.size() - 1;
        String others = last == 0 ? "" : String.join(", ", options.subList(0, last)) + " or ";
        return found.error("Expected " + others + options.get(last) + ", but found " + what + "." + hint);
    }

    /** A keyword as it is, and a symbol in quotes. */
    static String display(String spelling) {
        return Character.isLetter(spelling.charAt(0)) ? spelling : "'" + spelling + "'";
    }

    static String shorten(String found) {
        String shown = found.length() > MAX_QUOTED_LENGTH ? found.substring(0, MAX_QUOTED_LENGTH) + "..." : found;
        return shown.startsWith("'") ? shown : "'" + shown + "'";
    }

    private void remember(String alternative) {
        if (triedAt != peek().start) {
            triedAt = peek().start;
            tried.clear();
        }
        tried.add(alternative);
    }
}
