package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** Formats dates and timestamps by patterns of zero-padded numbers and punctuation, on which all dialects agree. */
final class TimePatterns {
    /** The year, month, day, hour, minute and second, as Spark and Joda-Time spell them. */
    private static final List<String> LETTERS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");

    /** The same for each function. */
    static final Map<String, List<String>> SPELLINGS = Map.of(
            "format_datetime", LETTERS,
            "date_format", List.of("%Y", "%m", "%d", "%H", "%i", "%s"),
            "strftime", List.of("%Y", "%m", "%d", "%H", "%M", "%S"),
            "to_char", List.of("YYYY", "MM", "DD", "HH24", "MI", "SS"));

    private static final String PUNCTUATION = " -/:.,_";

    private TimePatterns() {}

    static SqlNode format(Expression.Call call, List<String> spellings, Terms terms) {
        SqlNode local = terms.clock().local(Times.point(call, 0, terms), Times.typeOf(call, 0));
        String pattern = terms.requireConstant(call, 1).toString();
        boolean readsLetters = call.name().equals("date_format") && !pattern.contains("%");
        SqlNode text = Syntax.function(
                "date_format",
                Syntax.cast(local, DataType.TIMESTAMP_TZ),
                Syntax.text(translate(pattern, readsLetters ? LETTERS : spellings)));
        return Syntax.choice(
                Syntax.form("(year(?) NOT BETWEEN 1 AND 9999)", local),
                Refusal.whenReached(call.name() + " of a year outside 1 to 9999"),
                text);
    }

    /** A field may come once, since its letters twice over may be another field. */
    private static String translate(String pattern, List<String> spellings) {
        StringBuilder translated = new StringBuilder();
        Set<Integer> seen = new HashSet<>();
        int position = 0;
        while (position < pattern.length()) {
            if (PUNCTUATION.indexOf(pattern.charAt(position)) >= 0) {
                translated.append(pattern.charAt(position++));
                continue;
            }
            String rest = pattern.substring(position);
            int field = IntStream.range(0, spellings.size())
                    .filter(candidate -> rest.startsWith(spellings.get(candidate)))
                    .findFirst()
                    .orElse(-1);
            if (field < 0 || !seen.add(field)) {
                throw Refusal.of("the pattern '" + pattern + "'");
            }
            translated.append(LETTERS.get(field));
            position += spellings.get(field).length();
        }
        return translated.toString();
    }
}
