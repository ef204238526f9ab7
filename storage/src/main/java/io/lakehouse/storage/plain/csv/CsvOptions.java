package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.option.Conversions;
import io.lakehouse.storage.plain.option.FileOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** What the user has said of CSV files. What is empty is found out from each file. */
final class CsvOptions {
    final Optional<String> delimiter;
    final char quote;
    final boolean givesQuote;
    final Optional<Character> escape;
    final Optional<Character> comment;
    final Optional<Boolean> trim;
    final Optional<Charset> encoding;
    final Optional<Boolean> header;
    final Optional<Integer> skip;
    final Optional<Integer> skipAfterHeader;
    final Optional<Integer> skipFooter;
    final Optional<Boolean> skipBlankRows;
    final List<String> nullTexts;
    final boolean givesNullTexts;
    final Optional<Boolean> quotedNulls;
    final boolean nullPadding;
    final boolean ignoreErrors;
    final boolean escapedFormulas;
    final Spelling spelling;

    CsvOptions(FileOptions options, Conversions conversions) {
        delimiter = options.symbol("delimiter");
        quote = options.text("quote").equals(Optional.of(""))
                ? Dialect.NO_QUOTE
                : options.character("quote").orElse('"');
        givesQuote = options.text("quote").isPresent();
        escape = options.text("escape").equals(Optional.of("")) ? Optional.of(quote) : options.character("escape");
        comment = options.character("comment");
        trim = options.flag("trim");
        encoding = options.encoding();
        // PostgreSQL's HEADER MATCH asks for a check of the names, which COPY always makes.
        header = options.text("header").filter("match"::equalsIgnoreCase).isPresent()
                ? Optional.of(true)
                : options.flag("header");
        skip = options.number("skip", 0);
        skipAfterHeader = options.number("skip_after_header", 0);
        skipFooter = options.number("skip_footer", 0);
        skipBlankRows = options.flag("skip_blank_rows");
        List<String> nulls = options.list("nullstr");
        nullTexts = nulls.isEmpty() ? List.of("") : nulls;
        givesNullTexts = !nulls.isEmpty();
        quotedNulls = options.flag("allow_quoted_nulls");
        nullPadding = options.flag("null_padding").orElse(false);
        ignoreErrors = options.flag("ignore_errors").orElse(false);
        escapedFormulas = options.flag("escape_formulas").orElse(true);
        spelling = Spelling.of(options, conversions);
        requireDistinct(options, delimiter.orElse(","), quote);
        if (comment.isPresent()
                && (comment.get() == quote || delimiter.orElse(",;|\t").indexOf(comment.get()) >= 0)) {
            throw options.invalid("comment", "must differ from the delimiter and the quote");
        }
    }

    static void requireDistinct(FileOptions options, String delimiter, char quote) {
        if (delimiter.isEmpty() || delimiter.indexOf(quote) >= 0) {
            throw options.invalid("delimiter", "can neither be empty nor hold the quote");
        }
    }

    boolean allowsTitles() {
        return skip.isEmpty() && header.orElse(true);
    }

    Dialect dialect(String chosenDelimiter) {
        return new Dialect(chosenDelimiter, quote, escape.orElse(quote), comment, trim.orElse(false));
    }
}
