package io.lakehouse.planner.parser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The tokens of one statement as the generated grammar wants them. */
final class TokenSource implements TokenManager {
    private final List<Lexeme> tokens = new ArrayList<>();
    private int next;

    TokenSource(String text) {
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
            tokens.add(token);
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
        Lexeme again = new Lexeme(end.kind, end.image, end.start, end.end, end.spelling);
        again.beginLine = end.beginLine;
        again.beginColumn = end.beginColumn;
        return again;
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
