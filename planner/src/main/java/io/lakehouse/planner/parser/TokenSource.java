package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The tokens of one statement as the generated grammar wants them. */
final class TokenSource implements TokenManager {
    private static final int MAX_CHARACTERS = 200_000_000;

    /** A token, with what is made of it, takes up to about half of this much heap. */
    private static final int HEAP_BYTES_PER_TOKEN = 512;

    private static final long MAX_TOKENS = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_TOKEN;

    private final List<Lexeme> tokens = new ArrayList<>();
    private int next;

    TokenSource(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "The statement is longer than " + MAX_CHARACTERS + " characters");
        }
        Lexer lexer = new Lexer(text);
        Lexeme token;
        do {
            token = lexer.next();
            if (token.kind == Lexer.UNCLOSED) {
                throw token.error("The " + token.image + " that starts here is not closed");
            }
            if (token.kind == Lexer.STRAY) {
                throw token.error("Cannot read " + Cursor.shorten(token.image));
            }
            if (tokens.size() >= MAX_TOKENS) {
                throw Places.error(
                        ErrorCode.LIMIT_EXCEEDED,
                        token.position(),
                        "The statement has more than " + MAX_TOKENS + " words, values and signs, the most that this"
                                + " heap allows. Split it, or use a batch of parameters.");
            }
            add(token);
        } while (!token.isEnd());
        unwrapEscapes();
        Keywords.mark(tokens);
    }

    @Override
    public Token getNextToken() {
        if (next < tokens.size()) {
            return tokens.get(next++);
        }
        // The grammar chains the tokens that it looks ahead at, so the end must be a new one each time.
        Lexeme end = tokens.get(tokens.size() - 1);
        return inPlaceOf(end, end.kind, "", end.start);
    }

    /** Spells out PostgreSQL's {@code x ISNULL} and {@code x NOTNULL}, which would otherwise be read as aliases. */
    private void add(Lexeme token) {
        Lexeme before = tokens.isEmpty() ? token : tokens.get(tokens.size() - 1);
        if (!token.isAny("ISNULL", "NOTNULL")
                || tokens.isEmpty()
                || !Keywords.endsOperand(before)
                || before.is("BY")
                || (Keywords.RESERVED.contains(before.spelling) && !before.isAny("NULL", "TRUE", "FALSE"))) {
            tokens.add(token);
            return;
        }
        int start = token.start;
        for (String word : token.is("ISNULL") ? List.of("IS", "NULL") : List.of("IS", "NOT", "NULL")) {
            tokens.add(inPlaceOf(token, QueryGrammarConstants.IDENTIFIER, word, start));
            start = token.end;
        }
    }

    private static Lexeme inPlaceOf(Lexeme original, int kind, String word, int start) {
        Lexeme token = new Lexeme(kind, word, start, original.end, word);
        token.beginLine = original.beginLine;
        token.beginColumn = original.beginColumn;
        token.endLine = original.endLine;
        token.endColumn = original.endColumn;
        return token;
    }

    /** Drops the braces of JDBC's {@code {oj ..}}, {@code {escape ..}} and {@code {limit ..}}, which hold plain SQL. */
    private void unwrapEscapes() {
        List<Lexeme> kept = new ArrayList<>(tokens.size());
        Deque<Boolean> unwrapped = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            Lexeme token = tokens.get(i);
            boolean drop = false;
            if (token.is("{")) {
                drop = tokens.get(i + 1).isAny("OJ", "ESCAPE", "LIMIT")
                        && !tokens.get(i + 2).is(":");
                unwrapped.push(drop);
                i += drop && tokens.get(i + 1).is("OJ") ? 1 : 0;
            } else if (token.is("}") && !unwrapped.isEmpty()) {
                drop = unwrapped.pop();
            }
            if (!drop) {
                kept.add(token);
            }
        }
        // With a brace left open, all are kept, and the grammar reports the first.
        if (unwrapped.isEmpty()) {
            tokens.clear();
            tokens.addAll(kept);
        }
    }
}
