package io.lakehouse.storage.plain.csv;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns from a sample whether a file writes null as R and databases do. Among numbers or dates, such a word can be
 * nothing else. Among text, it is null only if the file shows that it is.
 */
final class NullWords {
    enum Word {
        NA("NA"),
        NULL("NULL"),
        BACKSLASH_N("\\N");

        private static final Word[] ALL = values();

        private final String text;

        Word(String text) {
            this.text = text;
        }

        static boolean isOne(String text) {
            return text.equals(NA.text) || text.equals(NULL.text) || text.equals(BACKSLASH_N.text);
        }

        /** The word that a field is, without quotes. */
        static @Nullable Word of(CsvRecords fields, int field) {
            int start = fields.start(field);
            int length = fields.end(field) - start;
            char[] chars = fields.chars();
            if (length < 2 || (chars[start] != 'N' && chars[start] != '\\') || fields.isQuoted(field)) {
                return null;
            }
            for (Word word : ALL) {
                int same = 0;
                while (length == word.text.length() && same < length && chars[start + same] == word.text.charAt(same)) {
                    same++;
                }
                if (same == length) {
                    return word;
                }
            }
            return null;
        }
    }

    private final List<Set<Word>> seen;
    private final boolean[] quotesWords;
    private final boolean[] hasBare;

    NullWords(int width) {
        this.seen = Stream.<Set<Word>>generate(() -> EnumSet.noneOf(Word.class))
                .limit(width)
                .toList();
        this.quotesWords = new boolean[width];
        this.hasBare = new boolean[width];
    }

    /** Takes in a field that is not null by the options, and returns whether it is one of the words. */
    boolean observe(CsvRecords fields, int column) {
        Word word = Word.of(fields, column);
        if (word != null) {
            seen.get(column).add(word);
            return true;
        }
        hasBare[column] |= !fields.isQuoted(column);
        quotesWords[column] |= !hasBare[column] && !quotesWords[column] && needsNoQuotes(fields, column);
        return false;
    }

    private static boolean needsNoQuotes(CsvRecords fields, int column) {
        int end = fields.start(column);
        while (end < fields.end(column) && Character.isLetterOrDigit(fields.chars()[end])) {
            end++;
        }
        return end > fields.start(column) && end == fields.end(column) && !Word.isOne(fields.text(column));
    }

    /** Whether the sample has a word in this column that is text there. */
    boolean holdsText(int column, Set<Word> nulls) {
        return !nulls.containsAll(seen.get(column));
    }

    /** For each column, the words that are null in it. */
    List<Set<Word>> settle(IntPredicate typed) {
        Set<Word> shown = EnumSet.noneOf(Word.class);
        IntStream.range(0, seen.size()).filter(typed).forEach(column -> shown.addAll(seen.get(column)));
        return IntStream.range(0, seen.size())
                .mapToObj(column -> typed.test(column) ? EnumSet.allOf(Word.class) : amongText(column, shown))
                .toList();
    }

    /** NA is also Namibia and North America, so it is null only where the text is in quotes, as R has it. */
    private Set<Word> amongText(int column, Set<Word> shown) {
        if (quotesWords[column] && !hasBare[column]) {
            return EnumSet.allOf(Word.class);
        }
        Set<Word> nulls = EnumSet.noneOf(Word.class);
        nulls.addAll(shown);
        if (hasBare[column]) {
            nulls.remove(Word.NA);
        }
        return nulls;
    }
}
