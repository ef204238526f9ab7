package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.stream.RecordStarts;
import java.util.Optional;

/**
 * How a file marks its fields.
 *
 * @param escape what makes the next character in quotes stand for itself; the quote where quotes are doubled
 * @param comment what starts a line that is no record
 * @param padded whether spaces around fields are no part of them
 */
record Dialect(String delimiter, char quote, char escape, Optional<Character> comment, boolean padded) {
    /** Stands for the quote of a file that has none: a decoder never gives this half of a character by itself. */
    static final char NO_QUOTE = '\udbff';

    Dialect withEscape(char newEscape) {
        return new Dialect(delimiter, quote, newEscape, comment, padded);
    }

    Dialect withQuote(char newQuote) {
        return new Dialect(delimiter, newQuote, escape == quote ? newQuote : escape, comment, padded);
    }

    String shownDelimiter() {
        return delimiter.replace("\t", "\\t");
    }

    Dialect withPadding() {
        return new Dialect(delimiter, quote, escape, comment, true);
    }

    /** Empty where only the full parser could tell. */
    Optional<RecordStarts> recordStarts() {
        boolean simple = delimiter.length() == 1
                && delimiter.charAt(0) <= Byte.MAX_VALUE
                && (quote <= Byte.MAX_VALUE || quote == NO_QUOTE)
                && escape == quote
                && comment.isEmpty()
                && !padded;
        return simple ? Optional.of(new OutsideQuotes(delimiter.charAt(0), quote)) : Optional.empty();
    }

    /** A quote opens only at the start of a field, or right after one that closed. */
    private static final class OutsideQuotes implements RecordStarts {
        private final int delimiter;
        private final int quote;
        private boolean quoted;
        private boolean mayOpen = true;

        OutsideQuotes(int delimiter, int quote) {
            this.delimiter = delimiter;
            this.quote = quote;
        }

        @Override
        public void accept(byte next) {
            if (next != quote) {
                mayOpen = next == delimiter || next == '\n' || next == '\r';
            } else if (quoted || mayOpen) {
                quoted = !quoted;
                mayOpen = true;
            }
        }

        @Override
        public boolean startsRecord(byte next) {
            return !quoted;
        }
    }
}
