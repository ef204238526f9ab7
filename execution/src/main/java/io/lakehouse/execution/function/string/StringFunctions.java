package io.lakehouse.execution.function.string;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.VARBINARY;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on strings. */
public final class StringFunctions {
    private static final List<DataType> ONE = List.of(VARCHAR);
    private static final List<DataType> TWO = List.of(VARCHAR, VARCHAR);
    private static final List<DataType> THREE = List.of(VARCHAR, VARCHAR, VARCHAR);
    private static final List<DataType> WITH_COUNT = List.of(VARCHAR, BIGINT);

    private StringFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(operators(), measures(), searches(), parts(), edits(), conversions())
                .flatMap(List::stream)
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    /** The forms of {@code ||} on binaries, and on text, to which the other operand is cast. */
    public static @Nullable Binding concatenation(Arguments arguments) {
        if (arguments.count() == 0) {
            return null;
        }
        boolean binary = TypeRules.commonSupertype(arguments.types()).equals(Optional.of(VARBINARY));
        DataType type = binary ? VARBINARY : VARCHAR;
        return Forms.allAs(type, arguments, type, StringKernels::concatenate);
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.STRING).describe(parameters, description);
    }

    private static List<FunctionDefinition.Builder> operators() {
        return List.of(
                FunctionDefinition.scalar(OperatorNames.LIKE, FunctionCategory.OPERATOR)
                        .describeSyntax(
                                "string LIKE pattern [ESCAPE character]",
                                "`%` matches any characters and `_` one. There is no escape character unless one is given.")
                        .resolver(Forms.optional(2, THREE, BOOLEAN, LikeKernel.CASE_SENSITIVE)),
                FunctionDefinition.scalar(OperatorNames.ILIKE, FunctionCategory.OPERATOR)
                        .describeSyntax("string ILIKE pattern [ESCAPE character]", "LIKE, ignoring case.")
                        .resolver(Forms.optional(2, THREE, BOOLEAN, LikeKernel.IGNORING_CASE)));
    }

    private static List<FunctionDefinition.Builder> measures() {
        Kernel bitLength = Kernels.perRow(row -> (long) row.bytes(0).length * Byte.SIZE);
        return List.of(
                function("length", "string", "The number of characters, or of a binary's bytes.")
                        .aliases("char_length", "character_length", "len")
                        .jdbc("LENGTH", "CHAR_LENGTH", "CHARACTER_LENGTH")
                        .neverFails()
                        .form(ONE, BIGINT, (Kernel) StringKernels::length)
                        .form(List.of(VARBINARY), BIGINT, (Kernel) StringKernels::length),
                function("octet_length", "string", "The number of bytes.")
                        .jdbc("OCTET_LENGTH")
                        .neverFails()
                        .form(ONE, BIGINT, (Kernel) StringKernels::octetLength)
                        .form(List.of(VARBINARY), BIGINT, (Kernel) StringKernels::octetLength),
                function("bit_length", "string", "The number of bits.")
                        .form(ONE, BIGINT, bitLength)
                        .form(List.of(VARBINARY), BIGINT, bitLength),
                function(
                                "levenshtein_distance",
                                "string, other",
                                "The fewest insertions, deletions and replacements that turn one into the other.")
                        .aliases("levenshtein")
                        .form(TWO, BIGINT, Kernels.perRow(row -> Similarity.levenshtein(row.string(0), row.string(1)))),
                function(
                                "hamming_distance",
                                "string, other",
                                "The number of positions at which two equally long strings differ.")
                        .aliases("hamming")
                        .form(TWO, BIGINT, Kernels.perRow(row -> Similarity.hamming(row.string(0), row.string(1)))),
                function("soundex", "string", "The four-character code of how an English name sounds.")
                        .jdbc("SOUNDEX")
                        .form(ONE, VARCHAR, Kernels.perRow(row -> Similarity.soundex(row.string(0)))),
                function("difference", "string, other", "How many characters of their `soundex` codes agree, 0 to 4.")
                        .jdbc("DIFFERENCE")
                        .form(
                                TWO,
                                INTEGER,
                                Kernels.perRow(row -> Similarity.soundexAgreement(row.string(0), row.string(1)))));
    }

    private static List<FunctionDefinition.Builder> searches() {
        return List.of(
                function(
                                "strpos",
                                "string, sought [, occurrence]",
                                "The position of a substring from 1, or 0. A negative occurrence counts from the end.")
                        .aliases("instr")
                        .form(TWO, BIGINT, (Kernel) call -> StringKernels.position(call, 0, 1))
                        .form(
                                List.of(VARCHAR, VARCHAR, BIGINT),
                                BIGINT,
                                Kernels.perRow(
                                        row -> Strings.occurrence(row.string(0), row.string(1), row.integer(2)))),
                FunctionDefinition.scalar("position", FunctionCategory.STRING)
                        .describeSyntax(
                                "position(sought IN string), locate(sought, string [, start])",
                                "The position of a substring from 1, or 0.")
                        .aliases("locate")
                        .jdbc("POSITION", "LOCATE")
                        .neverFails()
                        .form(TWO, BIGINT, (Kernel) call -> StringKernels.position(call, 1, 0))
                        .form(
                                List.of(VARCHAR, VARCHAR, BIGINT),
                                BIGINT,
                                Kernels.perRow(row -> Strings.locate(row.string(1), row.string(0), row.integer(2)))),
                function("starts_with", "string, prefix", "Whether it starts with the prefix.")
                        .aliases("startswith")
                        .neverFails()
                        .form(TWO, BOOLEAN, (Kernel) EdgeKernels::startsWith),
                function("ends_with", "string, suffix", "Whether it ends with the suffix.")
                        .aliases("endswith")
                        .neverFails()
                        .form(TWO, BOOLEAN, (Kernel) EdgeKernels::endsWith));
    }

    private static List<FunctionDefinition.Builder> parts() {
        return List.of(
                function(
                                "substring",
                                "string, start [, length]",
                                "The characters from a position counted from 1; a negative one counts from the end. Also `substring(string FROM start FOR length)`. A literal pattern in place of the start gives its first group, or its match.")
                        .aliases("substr")
                        .jdbc("SUBSTRING")
                        .neverFails()
                        .resolver(
                                Forms.optional(2, List.of(VARCHAR, BIGINT, BIGINT), VARCHAR, StringKernels::substring))
                        .resolver(Forms.optional(
                                2, List.of(VARBINARY, BIGINT, BIGINT), VARBINARY, StringKernels::substring))
                        .resolver(StringFunctions::bindPatternSubstring),
                function("left", "string, count", "The first characters; with a negative count, all but the last.")
                        .jdbc("LEFT")
                        .form(WITH_COUNT, VARCHAR, (Kernel) EdgeKernels::left),
                function("right", "string, count", "The last characters; with a negative count, all but the first.")
                        .jdbc("RIGHT")
                        .form(WITH_COUNT, VARCHAR, (Kernel) EdgeKernels::right),
                function(
                                "split",
                                "string, delimiter [, limit]",
                                "An array of the parts between delimiters, or of the characters if the delimiter is empty. The last of `limit` parts holds the rest.")
                        .aliases("string_split", "string_to_array", "str_split")
                        .resolver(Forms.optional(
                                2,
                                List.of(VARCHAR, VARCHAR, BIGINT),
                                DataType.array(VARCHAR),
                                Kernels.perRow(row -> Strings.split(
                                        row.string(0), row.string(1), row.integerOr(2, Long.MAX_VALUE))))),
                function(
                                "split_part",
                                "string, delimiter, index",
                                "One part, counted from 1 or from the end if negative; null if there are fewer.")
                        .form(
                                List.of(VARCHAR, VARCHAR, BIGINT),
                                VARCHAR,
                                Kernels.perRow(row -> Strings.splitPart(row.string(0), row.string(1), row.integer(2)))),
                function(
                                "substring_index",
                                "string, delimiter, count",
                                "The first `count` parts with their delimiters; the last ones if it is negative.")
                        .form(
                                List.of(VARCHAR, VARCHAR, BIGINT),
                                VARCHAR,
                                Kernels.perRow(
                                        row -> Strings.leadingParts(row.string(0), row.string(1), row.integer(2)))),
                trim(
                                "trim",
                                "both ends. Also `trim([BOTH | LEADING | TRAILING] characters FROM string)`",
                                EdgeKernels.Trim.BOTH)
                        .aliases("btrim"),
                trim("ltrim", "the start", EdgeKernels.Trim.START).jdbc("LTRIM"),
                trim("rtrim", "the end", EdgeKernels.Trim.END).jdbc("RTRIM"));
    }

    private static FunctionDefinition.Builder trim(String name, String where, Kernel trim) {
        return function(
                        name,
                        "string [, characters]",
                        "Removes white space, or any of the characters, from " + where + ".")
                .neverFails()
                .form(ONE, VARCHAR, trim)
                .form(TWO, VARCHAR, trim);
    }

    private static List<FunctionDefinition.Builder> edits() {
        List<DataType> padding = List.of(VARCHAR, BIGINT, VARCHAR);
        return List.of(
                function("concat", "value, ...", "Joins values as text, as `||` does.")
                        .jdbc("CONCAT")
                        .resolver(StringFunctions::concatenation),
                function(
                                "concat_ws",
                                "separator, value, ...",
                                "Joins values, or an array's elements, with a separator, leaving out nulls.")
                        .acceptsNulls()
                        .resolver(StringFunctions::bindJoin),
                function("replace", "string, sought [, replacement]", "Replaces, or removes, every occurrence.")
                        .jdbc("REPLACE")
                        .resolver(Forms.optional(2, THREE, VARCHAR, StringKernels::replace)),
                function(
                                "translate",
                                "string, from, to",
                                "Replaces each character of `from` by the one at its place in `to`, or removes it.")
                        .form(
                                THREE,
                                VARCHAR,
                                Kernels.perRow(row -> Strings.translate(row.string(0), row.string(1), row.string(2)))),
                FunctionDefinition.scalar("overlay", FunctionCategory.STRING)
                        .describeSyntax(
                                "overlay(string PLACING replacement FROM start [FOR length])",
                                "Replaces characters: by default as many as the replacement has.")
                        .resolver(Forms.optional(
                                3,
                                List.of(VARCHAR, VARCHAR, BIGINT, BIGINT),
                                VARCHAR,
                                Kernels.perRow(row -> Strings.overlay(
                                        row.string(0),
                                        row.string(1),
                                        row.integer(2),
                                        row.integerOr(3, Strings.length(row.string(1))))))),
                function("insert", "string, start, length, replacement", "`overlay`, with JDBC's order of arguments.")
                        .jdbc("INSERT")
                        .form(
                                List.of(VARCHAR, BIGINT, BIGINT, VARCHAR),
                                VARCHAR,
                                Kernels.perRow(row ->
                                        Strings.overlay(row.string(0), row.string(3), row.integer(1), row.integer(2)))),
                function(
                                "lpad",
                                "string, length [, padding]",
                                "Pads at the start, by default with spaces, or cuts to the length.")
                        .resolver(
                                Forms.optional(2, padding, VARCHAR, Kernels.perRow(row -> padding(row) + fitted(row)))),
                function(
                                "rpad",
                                "string, length [, padding]",
                                "Pads at the end, by default with spaces, or cuts to the length.")
                        .resolver(
                                Forms.optional(2, padding, VARCHAR, Kernels.perRow(row -> fitted(row) + padding(row)))),
                function("repeat", "string, count", "The string, `count` times.")
                        .jdbc("REPEAT")
                        .form(
                                WITH_COUNT,
                                VARCHAR,
                                Kernels.perRow(row -> Strings.repeat(row.string(0), row.integer(1)))),
                function("space", "count", "That many spaces.")
                        .jdbc("SPACE")
                        .form(List.of(BIGINT), VARCHAR, Kernels.perRow(row -> Strings.repeat(" ", row.integer(0)))));
    }

    private static List<FunctionDefinition.Builder> conversions() {
        return List.of(
                function("lower", "string", "In lower case.")
                        .aliases("lcase")
                        .jdbc("LCASE")
                        .neverFails()
                        .form(ONE, VARCHAR, LetterCase.LOWER),
                function("upper", "string", "In upper case.")
                        .aliases("ucase")
                        .jdbc("UCASE")
                        .neverFails()
                        .form(ONE, VARCHAR, LetterCase.UPPER),
                function("initcap", "string", "With each word's first letter in upper case and the rest in lower case.")
                        .form(ONE, VARCHAR, Kernels.perRow(row -> Strings.capitalizeWords(row.string(0)))),
                function("codepoint", "string", "The code point of the first character; 0 if there is none.")
                        .aliases("ascii", "unicode")
                        .jdbc("ASCII")
                        .form(
                                ONE,
                                INTEGER,
                                Kernels.perRow(row ->
                                        row.string(0).codePoints().findFirst().orElse(0))),
                function("chr", "code_point", "The character with this code point.")
                        .aliases("char")
                        .jdbc("CHAR")
                        .form(List.of(BIGINT), VARCHAR, Kernels.perRow(row -> Strings.character(row.integer(0)))),
                function(
                                "normalize",
                                "string [, form]",
                                "In a Unicode normal form: `'NFC'` (the default), `'NFD'`, `'NFKC'` or `'NFKD'`.")
                        .resolver(Forms.optional(
                                1,
                                TWO,
                                VARCHAR,
                                Kernels.perRow(row -> Strings.normalize(row.string(0), row.stringOr(1, "NFC"))))),
                function(
                                "format",
                                "format, value, ...",
                                "Formats as Java's `Formatter` does, with `%s`, `%d`, `%.2f` and so on.")
                        .aliases("printf", "format_string")
                        .acceptsNulls()
                        .resolver(arguments -> arguments.count() > 0 && TypeRules.canCoerce(arguments.type(0), VARCHAR)
                                ? Forms.asGiven(arguments, VARCHAR, Kernels.perRow(Printf::format))
                                : null));
    }

    private static String fitted(Row row) {
        return Strings.left(row.string(0), Math.max(0, row.integer(1)));
    }

    private static String padding(Row row) {
        return Strings.cycle(row.stringOr(2, " "), Math.max(0, row.integer(1)) - Strings.length(row.string(0)));
    }

    private static @Nullable Binding bindJoin(Arguments arguments) {
        List<DataType> types = arguments.types().stream()
                .map(type -> type.kind() == TypeKind.ARRAY ? DataType.array(VARCHAR) : VARCHAR)
                .toList();
        return types.size() < 2 || !types.get(0).equals(VARCHAR)
                ? null
                : new Binding(types, VARCHAR, Kernels.perRow(StringFunctions::join));
    }

    private static @Nullable String join(Row row) {
        if (row.isNull(0)) {
            return null;
        }
        List<@Nullable Object> parts = new ArrayList<>();
        for (Object value : row.valuesFrom(1)) {
            parts.addAll(value instanceof List<?> elements ? elements : Collections.singletonList(value));
        }
        SizeLimits.checkBytes(row.string(0).length(), parts.size());
        return parts.stream().filter(Objects::nonNull).map(String::valueOf).collect(joining(row.string(0)));
    }

    /** The pattern is a literal that is checked here, so that {@code substring} still fails for no row. */
    private static @Nullable Binding bindPatternSubstring(Arguments arguments) {
        if (arguments.count() != 2 || !(arguments.constant(1) instanceof String pattern)) {
            return null;
        }
        RegexCompiler.compile(pattern, "");
        return Forms.checked(arguments, TWO, VARCHAR, Kernels.perRow(RegexFunctions::firstGroup));
    }
}
