package io.lakehouse.planner.parser;

import static io.lakehouse.planner.parser.QueryGrammarConstants.APPROX_NUMERIC_LITERAL;
import static io.lakehouse.planner.parser.QueryGrammarConstants.BACK_QUOTED_IDENTIFIER;
import static io.lakehouse.planner.parser.QueryGrammarConstants.BINARY_STRING_LITERAL;
import static io.lakehouse.planner.parser.QueryGrammarConstants.DECIMAL_NUMERIC_LITERAL;
import static io.lakehouse.planner.parser.QueryGrammarConstants.EOF;
import static io.lakehouse.planner.parser.QueryGrammarConstants.IDENTIFIER;
import static io.lakehouse.planner.parser.QueryGrammarConstants.QUOTED_IDENTIFIER;
import static io.lakehouse.planner.parser.QueryGrammarConstants.QUOTED_STRING;

import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.Surrogates;
import java.util.Locale;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens. Every word comes out as a name; {@link Keywords} then decides which are keywords. */
final class Lexer {
    /** The kind of a string, quoted name or comment that the text ends in the middle of. */
    static final int UNCLOSED = -1;

    /** The kind of a character, or of a malformed number, that SQL has no use for. */
    static final int STRAY = -2;

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private static final String DOLLAR_QUOTE = "$$";

    private final String text;
    private int position;
    private int line = 1;
    private int lineStart;
    private int linesCountedTo;

    Lexer(String text) {
        this.text = text;
    }

    /** Fails at half a character, wherever it stands: a name or a view's comment is stored too. */
    static void requireWholeCharacters(String text) {
        int index = Surrogates.indexOfUnpaired(text);
        if (index >= 0) {
            Lexeme half = new Lexer(text).token(STRAY, index, "", "");
            throw Places.error(
                    ErrorCode.SYNTAX,
                    new SqlParserPos(half.beginLine, half.beginColumn),
                    Surrogates.describe(text, index));
        }
    }

    /** The next token; never fails, so that a script can be split whatever its statements hold. */
    Lexeme next() {
        Lexeme unclosedComment = skipSpaceAndComments();
        if (unclosedComment != null) {
            return unclosedComment;
        }
        int start = position;
        if (start == text.length()) {
            return token(EOF, start, "", "");
        }
        char first = text.charAt(start);
        if (isDigit(start) || (first == '.' && isDigit(start + 1))) {
            return number(start);
        }
        if (first == '\'' || first == '"' || first == '`') {
            return quoted(start, "");
        }
        if (first == '_' || Character.isLetter(text.codePointAt(start))) {
            return wordOrPrefixedString(start);
        }
        if (text.startsWith(DOLLAR_QUOTE, start)) {
            return dollarQuoted(start);
        }
        String symbol = Symbols.longestAt(text, start);
        if (symbol == null) {
            position += Character.charCount(text.codePointAt(start));
            return token(STRAY, start, text.substring(start, position), "");
        }
        position += symbol.length();
        return token(Symbols.kind(symbol), start, symbol, symbol);
    }

    private @Nullable Lexeme skipSpaceAndComments() {
        while (position < text.length()) {
            char current = text.charAt(position);
            int start = position;
            if (Character.isWhitespace(current) || Character.isSpaceChar(current) || current == BYTE_ORDER_MARK) {
                position++;
            } else if (text.startsWith("--", position)) {
                while (position < text.length() && charAt(position) != '\n' && charAt(position) != '\r') {
                    position++;
                }
            } else if (!text.startsWith("/*", position)) {
                break;
            } else if (!skipBlockComment()) {
                return token(UNCLOSED, start, "comment", "");
            }
        }
        return null;
    }

    /** Block comments nest, as the standard has it. */
    private boolean skipBlockComment() {
        int depth = 0;
        while (position < text.length()) {
            if (text.startsWith("/*", position)) {
                depth++;
                position += 2;
            } else if (text.startsWith("*/", position)) {
                position += 2;
                if (--depth == 0) {
                    return true;
                }
            } else {
                position++;
            }
        }
        return false;
    }

    private Lexeme number(int start) {
        int kind = DECIMAL_NUMERIC_LITERAL;
        skipDigits();
        if (charAt(position) == '.') {
            position++;
            skipDigits();
        }
        if (charAt(position) == 'e' || charAt(position) == 'E') {
            int digits = charAt(position + 1) == '+' || charAt(position + 1) == '-' ? position + 2 : position + 1;
            if (isDigit(digits)) {
                kind = APPROX_NUMERIC_LITERAL;
                position = digits;
                skipDigits();
            }
        }
        // Reading 0x1F or 10L as a number and an alias would give a wrong answer in silence.
        if (skipWordCharacters()) {
            return token(STRAY, start, text.substring(start, position), "");
        }
        return token(kind, start, text.substring(start, position).replace("_", ""), "");
    }

    private void skipDigits() {
        while (isDigit(position) || (charAt(position) == '_' && isDigit(position - 1) && isDigit(position + 1))) {
            position++;
        }
    }

    private Lexeme wordOrPrefixedString(int start) {
        skipWordCharacters();
        String image = text.substring(start, position);
        String upper = image.toUpperCase(Locale.ROOT);
        if (charAt(position) == '\'' && (upper.equals("E") || upper.equals("N") || upper.equals("X"))) {
            return quoted(start, upper);
        }
        if (upper.equals("U") && text.startsWith("&'", position)) {
            position++;
            return quoted(start, upper);
        }
        return token(IDENTIFIER, start, image, upper);
    }

    private boolean skipWordCharacters() {
        int start = position;
        while (position < text.length()) {
            int codePoint = text.codePointAt(position);
            boolean part = Character.isUnicodeIdentifierPart(codePoint) && !Character.isIdentifierIgnorable(codePoint);
            if (!part && codePoint != '$') {
                break;
            }
            position += Character.charCount(codePoint);
        }
        return position > start;
    }

    /** A string or quoted name. A string keeps its prefix, if it has one, for {@link StringEscapes}. */
    private Lexeme quoted(int start, String prefix) {
        char quote = text.charAt(position++);
        int contentStart = position;
        while (position < text.length() && (charAt(position) != quote || charAt(position + 1) == quote)) {
            boolean pair = charAt(position) == quote || (charAt(position) == '\\' && prefix.equals("E"));
            position += pair ? 2 : 1;
        }
        if (position >= text.length()) {
            position = text.length();
            return token(UNCLOSED, start, quote == '\'' ? "string" : "quoted name", "");
        }
        String content = text.substring(contentStart, position++);
        if (quote != '\'') {
            int kind = quote == '"' ? QUOTED_IDENTIFIER : BACK_QUOTED_IDENTIFIER;
            return token(content.isEmpty() ? STRAY : kind, start, text.substring(start, position), "");
        }
        if (prefix.equals("X")) {
            return token(BINARY_STRING_LITERAL, start, content, "");
        }
        String value = StringEscapes.decode(prefix, content);
        return value == null
                ? token(STRAY, start, text.substring(start, position), "")
                : token(QUOTED_STRING, start, value, "");
    }

    private Lexeme dollarQuoted(int start) {
        int contentStart = start + DOLLAR_QUOTE.length();
        int end = text.indexOf(DOLLAR_QUOTE, contentStart);
        position = end < 0 ? text.length() : end + DOLLAR_QUOTE.length();
        return end < 0
                ? token(UNCLOSED, start, "string", "")
                : token(QUOTED_STRING, start, text.substring(contentStart, end), "");
    }

    private Lexeme token(int kind, int start, String image, String spelling) {
        for (; linesCountedTo < start; linesCountedTo++) {
            char current = text.charAt(linesCountedTo);
            if (current == '\n' || (current == '\r' && charAt(linesCountedTo + 1) != '\n')) {
                line++;
                lineStart = linesCountedTo + 1;
            }
        }
        Lexeme token = new Lexeme(kind, image, start, position, spelling);
        token.beginLine = line;
        token.endLine = line;
        token.beginColumn = start - lineStart + 1;
        token.endColumn = token.beginColumn;
        return token;
    }

    private boolean isDigit(int index) {
        return charAt(index) >= '0' && charAt(index) <= '9';
    }

    private char charAt(int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : '\0';
    }
}
