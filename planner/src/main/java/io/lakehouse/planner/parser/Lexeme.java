package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A token, with its place in the text. */
final class Lexeme extends Token {
    final int start;
    final int end;

    /** An unquoted word in upper case, or a symbol as written; empty for literals and quoted names. */
    final String spelling;

    /** Whether this is an unquoted word, be it a keyword or a name. */
    final boolean word;

    Lexeme(int kind, String image, int start, int end, String spelling) {
        this.kind = kind;
        this.image = image;
        this.start = start;
        this.end = end;
        this.spelling = spelling;
        this.word = kind == QueryGrammarConstants.IDENTIFIER;
    }

    boolean is(String wordOrSymbol) {
        return spelling.equals(wordOrSymbol);
    }

    boolean isAny(String... wordsOrSymbols) {
        for (String candidate : wordsOrSymbols) {
            if (is(candidate)) {
                return true;
            }
        }
        return false;
    }

    boolean isEnd() {
        return kind == QueryGrammarConstants.EOF;
    }

    /** Whether this is a quoted name, or a word that is no keyword in this place. */
    boolean isName() {
        return kind == QueryGrammarConstants.IDENTIFIER || isQuotedName();
    }

    boolean isQuotedName() {
        return kind == QueryGrammarConstants.QUOTED_IDENTIFIER || kind == QueryGrammarConstants.BACK_QUOTED_IDENTIFIER;
    }

    /** Whether this is a string, whose image is its value. */
    boolean isString() {
        return kind == QueryGrammarConstants.QUOTED_STRING;
    }

    boolean isNumber() {
        return kind == QueryGrammarConstants.DECIMAL_NUMERIC_LITERAL
                || kind == QueryGrammarConstants.APPROX_NUMERIC_LITERAL;
    }

    /** A name without its quotes. */
    String name() {
        if (!isQuotedName()) {
            return image;
        }
        String quote = image.substring(0, 1);
        return image.substring(1, image.length() - 1).replace(quote + quote, quote);
    }

    SqlParserPos position() {
        return new SqlParserPos(beginLine, beginColumn);
    }

    LakehouseException error(String message) {
        return Places.error(ErrorCode.SYNTAX, position(), message);
    }

    LakehouseException unsupported(String feature) {
        return Places.error(ErrorCode.UNSUPPORTED, position(), feature + " is not supported");
    }
}
