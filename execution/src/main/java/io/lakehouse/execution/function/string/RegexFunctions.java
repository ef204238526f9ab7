package io.lakehouse.execution.function.string;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.VARCHAR;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Regular expressions in RE2's syntax, which match in time linear in the text. */
public final class RegexFunctions {
    private static final List<DataType> TWO = List.of(VARCHAR, VARCHAR);
    private static final List<DataType> THREE = List.of(VARCHAR, VARCHAR, VARCHAR);
    private static final List<DataType> WITH_GROUP = List.of(VARCHAR, VARCHAR, BIGINT);
    private static final int NO_FLAGS = -1;

    private RegexFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        FunctionDefinition.scalar(OperatorNames.SIMILAR_TO, FunctionCategory.OPERATOR)
                                .describeSyntax(
                                        "string SIMILAR TO pattern [ESCAPE character]",
                                        "LIKE with alternatives, repetitions, groups and classes.")
                                .resolver(Forms.optional(2, THREE, BOOLEAN, Kernels.perRow(RegexFunctions::isSimilar))),
                        function(
                                        "regexp_like",
                                        "string, pattern [, flags]",
                                        "Whether the pattern matches anywhere. Flags: `i` ignores case, `s` lets `.` match a line break, `m` anchors at lines.")
                                .aliases("regexp_matches", "regexp_contains", "rlike")
                                .resolver(Forms.optional(
                                        2,
                                        THREE,
                                        BOOLEAN,
                                        Kernels.perRow(row -> matcher(row, 2).find()))),
                        function(
                                        "regexp_full_match",
                                        "string, pattern [, flags]",
                                        "Whether the pattern matches the whole string.")
                                .resolver(Forms.optional(
                                        2,
                                        THREE,
                                        BOOLEAN,
                                        Kernels.perRow(row -> matcher(row, 2).matches()))),
                        function(
                                        "regexp_extract",
                                        "string, pattern [, group]",
                                        "The first match, or a group of it; null if there is none.")
                                .aliases("regexp_substr")
                                .resolver(Forms.optional(
                                        2, WITH_GROUP, VARCHAR, Kernels.perRow(RegexFunctions::extract))),
                        function(
                                        "regexp_extract_all",
                                        "string, pattern [, group]",
                                        "An array of every match, or of a group of each.")
                                .resolver(Forms.optional(
                                        2,
                                        WITH_GROUP,
                                        DataType.array(VARCHAR),
                                        Kernels.perRow(RegexFunctions::extractAll))),
                        function(
                                        "regexp_match",
                                        "string, pattern [, flags]",
                                        "An array of the groups of the first match, or of the match if it has none; null if there is no match.")
                                .resolver(Forms.optional(
                                        2, THREE, DataType.array(VARCHAR), Kernels.perRow(RegexFunctions::groups))),
                        function("regexp_count", "string, pattern", "The number of matches.")
                                .form(TWO, BIGINT, Kernels.perRow(row ->
                                        (long) extractAll(row).size())),
                        function("regexp_position", "string, pattern", "The position of the first match from 1, or -1.")
                                .form(TWO, BIGINT, Kernels.perRow(RegexFunctions::position)),
                        function(
                                        "regexp_replace",
                                        "string, pattern [, replacement [, flags]]",
                                        "Replaces every match; if flags are given without `g`, only the first. `$1` or `\\1` stands for a group.")
                                .resolver(Forms.optional(
                                        2,
                                        List.of(VARCHAR, VARCHAR, VARCHAR, VARCHAR),
                                        VARCHAR,
                                        Kernels.perRow(RegexFunctions::replace))),
                        function("regexp_split", "string, pattern", "An array of the parts between matches.")
                                .aliases("regexp_split_to_array", "string_split_regex")
                                .form(TWO, DataType.array(VARCHAR), Kernels.perRow(RegexFunctions::split)))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.REGULAR_EXPRESSION)
                .describe(parameters, description);
    }

    private static Matcher matcher(Row row, int flagsIndex) {
        String pattern = row.string(1);
        String flags = flagsIndex == NO_FLAGS ? "" : row.stringOr(flagsIndex, "");
        return matcher(
                row,
                row.call()
                        .prepared(
                                List.of(pattern, flags),
                                Pattern.class,
                                unused -> RegexCompiler.compile(pattern, flags)));
    }

    private static Matcher matcher(Row row, Pattern compiled) {
        return compiled.matcher(MeteredText.of(
                row.string(0),
                compiled.pattern(),
                compiled.programSize(),
                row.call().context().checkCancelled()));
    }

    private static boolean isSimilar(Row row) {
        String pattern = row.string(1);
        String escape = row.stringOr(2, "\\");
        Pattern compiled = row.call()
                .prepared(
                        List.of(pattern, escape),
                        Pattern.class,
                        unused -> RegexCompiler.compileSimilar(pattern, LikePattern.escapeCharacter(escape)));
        return matcher(row, compiled).matches();
    }

    private static int checkedGroup(Matcher matcher, long group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw Kernels.invalid("The pattern has " + matcher.groupCount() + " groups, so there is no group " + group);
        }
        return (int) group;
    }

    private static @Nullable String extract(Row row) {
        Matcher matcher = matcher(row, NO_FLAGS);
        int group = checkedGroup(matcher, row.integerOr(2, 0));
        return matcher.find() ? matcher.group(group) : null;
    }

    private static List<@Nullable String> extractAll(Row row) {
        Matcher matcher = matcher(row, NO_FLAGS);
        int group = checkedGroup(matcher, row.integerOr(2, 0));
        String text = row.string(0);
        List<@Nullable String> matches = new ArrayList<>();
        while (findNext(matcher, text)) {
            SizeLimits.checkElements(matches.size() + 1L);
            matches.add(matcher.group(group));
        }
        return matches;
    }

    private static @Nullable List<@Nullable String> groups(Row row) {
        Matcher matcher = matcher(row, 2);
        if (!matcher.find()) {
            return null;
        }
        List<@Nullable String> groups = new ArrayList<>();
        for (int group = Math.min(1, matcher.groupCount()); group <= matcher.groupCount(); group++) {
            groups.add(matcher.group(group));
        }
        return groups;
    }

    /** PostgreSQL's {@code substring(string FROM pattern)}: the first group, or the match if there is none. */
    static @Nullable String firstGroup(Row row) {
        List<@Nullable String> groups = groups(row);
        return groups == null ? null : groups.get(0);
    }

    private static long position(Row row) {
        Matcher matcher = matcher(row, NO_FLAGS);
        return matcher.find() ? row.string(0).codePointCount(0, matcher.start()) + 1L : -1;
    }

    private static List<String> split(Row row) {
        Matcher matcher = matcher(row, NO_FLAGS);
        String text = row.string(0);
        List<String> parts = new ArrayList<>();
        int start = 0;
        while (findNext(matcher, text)) {
            // An empty match splits only between two characters of one part.
            if (matcher.end() > matcher.start() || (matcher.start() > start && matcher.start() < text.length())) {
                SizeLimits.checkElements(parts.size() + 1L);
                parts.add(text.substring(start, matcher.start()));
                start = matcher.end();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private static String replace(Row row) {
        Matcher matcher = matcher(row, 3);
        String text = row.string(0);
        String replacement = row.stringOr(2, "");
        boolean replacesAll = row.stringOr(3, "g").contains("g");
        StringBuilder result = new StringBuilder();
        int copied = 0;
        while (findNext(matcher, text)) {
            result.append(text, copied, matcher.start());
            appendReplacement(result, replacement, matcher);
            copied = matcher.end();
            if (!replacesAll) {
                break;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static void appendReplacement(StringBuilder result, String replacement, Matcher matcher) {
        int index = 0;
        while (index < replacement.length()) {
            char character = replacement.charAt(index++);
            char next = index < replacement.length() ? replacement.charAt(index) : ' ';
            if ((character == '$' || character == '\\') && next >= '0' && next <= '9') {
                result.append(Objects.requireNonNullElse(matcher.group(checkedGroup(matcher, next - '0')), ""));
                index++;
            } else if (character == '\\' && (next == '$' || next == '\\')) {
                result.append(next);
                index++;
            } else {
                result.append(character);
            }
            SizeLimits.checkBytes(result.length());
        }
    }

    /** After an empty match the matcher moves on by one UTF-16 unit, which may be into the middle of a character. */
    private static boolean findNext(Matcher matcher, String text) {
        while (matcher.find()) {
            if (matcher.start() == text.length() || !Character.isLowSurrogate(text.charAt(matcher.start()))) {
                return true;
            }
        }
        return false;
    }
}
