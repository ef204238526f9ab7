package io.lakehouse.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Cuts SQL into tokens by the same rules for strings, names and comments as the parser. It takes the text in pieces
 * that end at line ends, and remembers what a piece left open.
 */
public final class SqlScanner {
    private static final String DOLLAR_QUOTE = "$$";

    /** What a token is. A token that spans pieces comes in one part for each. */
    public enum Kind {
        SPACE,
        COMMENT,
        STRING,
        QUOTED_NAME,
        WORD,
        NUMBER,
        SEMICOLON,
        SYMBOL
    }

    /** A range of a piece. */
    public record Token(Kind kind, int start, int end) {
        /** Whether it is part of a statement, not only between its words. */
        public boolean isSignificant() {
            return kind != Kind.SPACE && kind != Kind.COMMENT;
        }
    }

    private String text = "";
    private int position;
    private int commentDepth;
    private String closer = "";
    private boolean backslashEscapes;

    public List<Token> scan(String piece) {
        text = piece;
        position = 0;
        List<Token> tokens = new ArrayList<>();
        while (position < text.length()) {
            int start = position;
            Kind kind = next();
            tokens.add(new Token(kind, start, position));
        }
        return tokens;
    }

    public boolean inComment() {
        return commentDepth > 0;
    }

    private Kind next() {
        if (inComment() || (closer.isEmpty() && text.startsWith("/*", position))) {
            return blockComment();
        }
        if (!closer.isEmpty()) {
            return restOfQuoted();
        }
        int first = text.codePointAt(position);
        if (text.startsWith("--", position)) {
            skipWhile(character -> character != '\n' && character != '\r');
            return Kind.COMMENT;
        }
        if (first == '\'' || first == '"' || first == '`') {
            return quoted(Character.toString(first));
        }
        if (text.startsWith(DOLLAR_QUOTE, position)) {
            return quoted(DOLLAR_QUOTE);
        }
        if (text.regionMatches(true, position, "E'", 0, 2)) {
            position++;
            backslashEscapes = true;
            return quoted("'");
        }
        if (isSpace(first)) {
            skipWhile(SqlScanner::isSpace);
            return Kind.SPACE;
        }
        position += Character.charCount(first);
        boolean digit = first >= '0' && first <= '9';
        if (digit || first == '_' || Character.isLetter(first)) {
            skipWhile(SqlScanner::isWordPart);
            return digit ? Kind.NUMBER : Kind.WORD;
        }
        return first == ';' ? Kind.SEMICOLON : Kind.SYMBOL;
    }

    /** Block comments nest. */
    private Kind blockComment() {
        do {
            boolean opens = text.startsWith("/*", position);
            boolean closes = text.startsWith("*/", position);
            commentDepth += (opens ? 1 : 0) - (closes ? 1 : 0);
            position += opens || closes ? 2 : 1;
        } while (inComment() && position < text.length());
        return Kind.COMMENT;
    }

    private Kind quoted(String quote) {
        closer = quote;
        position += quote.length();
        return restOfQuoted();
    }

    private Kind restOfQuoted() {
        Kind kind = closer.equals("\"") || closer.equals("`") ? Kind.QUOTED_NAME : Kind.STRING;
        while (position < text.length() && !closer.isEmpty()) {
            boolean closes = text.startsWith(closer, position);
            boolean doubled = closes && closer.length() == 1 && text.startsWith(closer, position + 1);
            if (doubled || (backslashEscapes && text.charAt(position) == '\\')) {
                position = Math.min(text.length(), position + 2);
            } else if (closes) {
                position += closer.length();
                closer = "";
                backslashEscapes = false;
            } else {
                position++;
            }
        }
        return kind;
    }

    private void skipWhile(IntPredicate belongs) {
        while (position < text.length() && belongs.test(text.codePointAt(position))) {
            position += Character.charCount(text.codePointAt(position));
        }
    }

    private static boolean isSpace(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == '\ufeff';
    }

    public static boolean isWordPart(int character) {
        return character == '$'
                || (Character.isUnicodeIdentifierPart(character) && !Character.isIdentifierIgnorable(character));
    }
}
