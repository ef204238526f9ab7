package io.lakehouse.spark.sql;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlNode;

/** The list of scalar functions that are sent to Spark. Any other is refused. */
final class Functions {
    private static final Map<String, Renderer> RENDERERS = new HashMap<>();

    private interface Renderer {
        SqlNode render(Expression.Call call, Terms terms);
    }

    static {
        for (String operator :
                List.of("=", "<>", "<", "<=", ">", ">=", OperatorNames.DISTINCT, OperatorNames.NOT_DISTINCT)) {
            RENDERERS.put(operator, Functions::comparison);
        }
        for (String operator : List.of("+", "-", "*", "/", "%")) {
            RENDERERS.put(operator, (call, terms) -> Arithmetic.render(call, operator, terms));
        }
        RENDERERS.put("mod", (call, terms) -> Arithmetic.render(call, OperatorNames.REMAINDER, terms));
        RENDERERS.put("div", (call, terms) -> Arithmetic.render(call, OperatorNames.DIVIDE, terms));
        List.of("round", "floor", "ceil", "truncate").forEach(name -> RENDERERS.put(name, Arithmetic::round));
        List.of("ln", "log", "log10").forEach(name -> RENDERERS.put(name, Floats::logarithm));
        List.of("power", "exp").forEach(name -> RENDERERS.put(name, Floats::growing));
        List.of("greatest", "least").forEach(name -> RENDERERS.put(name, Functions::extreme));
        RENDERERS.put("nullif", Functions::nullIf);
        RENDERERS.put(OperatorNames.SUBSCRIPT, Functions::subscript);
        namesake("sign", "signum", call -> true);
        namesake("sqrt", "sqrt", call -> true);
        namesake("abs", "abs", call -> call.type().kind().isNumeric());
        namesake("cardinality", "cardinality", call -> true);
        namesake(OperatorNames.ARRAY, "array", call -> true);
        namesake(OperatorNames.ROW, "struct", call -> true);
        addTimes();
        addStrings();
    }

    private static void addTimes() {
        for (Map<String, String> forms : List.of(Times.FIELDS, Times.OF_DATES)) {
            forms.forEach((name, form) -> RENDERERS.put(name, (call, terms) -> Times.field(call, form, 0, terms)));
        }
        TimePatterns.SPELLINGS.forEach(
                (name, spellings) -> RENDERERS.put(name, (call, terms) -> TimePatterns.format(call, spellings, terms)));
        // The argument comes with its cast.
        RENDERERS.put("date", (call, terms) -> Times.point(call, 0, terms));
        RENDERERS.put("date_part", Times::part);
        RENDERERS.put("date_trunc", Times::truncate);
        RENDERERS.put("at_timezone", Times::atZone);
        RENDERERS.put("date_add", TimeArithmetic::add);
        RENDERERS.put("date_sub", (call, terms) -> TimeArithmetic.operator(call, /* subtracts= */ true, terms));
        RENDERERS.put("add_months", TimeArithmetic::addMonths);
        RENDERERS.put("date_diff", TimeArithmetic::difference);
    }

    private static void addStrings() {
        RENDERERS.put(OperatorNames.LIKE, (call, terms) -> Strings.like(call, /* ignoresCase= */ false, terms));
        RENDERERS.put(OperatorNames.ILIKE, (call, terms) -> Strings.like(call, /* ignoresCase= */ true, terms));
        RENDERERS.put("substring", Strings::substring);
        RENDERERS.put("split_part", Strings::splitPart);
        List.of("left", "right").forEach(name -> RENDERERS.put(name, Strings::edge));
        List.of("lpad", "rpad").forEach(name -> RENDERERS.put(name, Strings::pad));
        Map.of("trim", "BOTH", "ltrim", "LEADING", "rtrim", "TRAILING")
                .forEach((name, side) -> RENDERERS.put(name, (call, terms) -> Strings.trim(call, side, terms)));
        RENDERERS.put("lower", (call, terms) -> Strings.lower(Strings.text(call, terms)));
        RENDERERS.put("upper", (call, terms) -> Strings.upper(Strings.text(call, terms)));
        namesake("position", "locate", Functions::takesText);
        namesake("replace", "replace", Functions::takesText);
        namesake("concat_ws", "concat_ws", Functions::takesText);
        namesake(OperatorNames.CONCATENATE, "concat", Functions::takesText);
        namesake("concat", "concat", Functions::takesText);
        namesake("length", "length", Functions::takesText);
        namesake("octet_length", "octet_length", Functions::takesText);
        namesake("starts_with", "startswith", Functions::takesText);
        namesake("ends_with", "endswith", Functions::takesText);
        namesake("contains", "contains", Functions::takesText);
        namesake("strpos", "instr", Functions::takesText);
        namesake("md5", "md5", Functions::takesText);
    }

    private Functions() {}

    private static void namesake(String name, String sparkName, Predicate<Expression.Call> isAlike) {
        RENDERERS.put(name, (call, terms) -> {
            if (!isAlike.test(call)) {
                throw refusal(call);
            }
            return Syntax.cast(Syntax.function(sparkName, terms.of(call.arguments())), call.type());
        });
    }

    static SqlNode render(Expression.Call call, Terms terms) {
        Renderer renderer = RENDERERS.get(call.name());
        if (renderer == null) {
            throw refusal(call);
        }
        return renderer.render(call, terms);
    }

    static LakehouseException refusal(Expression.Call call) {
        String types = call.arguments().stream()
                .map(argument -> argument.type().toString())
                .collect(joining(", "));
        return Refusal.of(call.name() + "(" + types + ")");
    }

    /** Raises an error that comes back with this code. */
    static SqlNode failure(ErrorCode code, String message) {
        return Syntax.function("raise_error", Syntax.text("[" + code + "] " + message));
    }

    /** The same, with a text of the row's in the message. */
    static SqlNode failure(ErrorCode code, String before, SqlNode text, String after) {
        return Syntax.form(
                "raise_error(concat(?, left(?, 100), ?))",
                Syntax.text("[" + code + "] " + before),
                text,
                Syntax.text(after));
    }

    private static boolean takesText(Expression.Call call) {
        return call.arguments().stream().allMatch(argument -> argument.type().kind() == TypeKind.VARCHAR);
    }

    private static SqlNode comparison(Expression.Call call, Terms terms) {
        return Syntax.form(
                "(? " + call.name().toUpperCase(Locale.ROOT) + " ?)",
                terms.compared(call.arguments().get(0)),
                terms.compared(call.arguments().get(1)));
    }

    private static SqlNode nullIf(Expression.Call call, Terms terms) {
        List<SqlNode> values = terms.of(call.arguments());
        SqlNode equal = Syntax.equal(
                Terms.compared(values.get(0), call.arguments().get(0).type()),
                Terms.compared(values.get(1), call.arguments().get(1).type()));
        return Syntax.cast(Syntax.choice(equal, Syntax.NULL, values.get(0)), call.type());
    }

    /** Spark's skip nulls. */
    private static SqlNode extreme(Expression.Call call, Terms terms) {
        Types.requireComparable(call.type());
        List<SqlNode> values = terms.of(call.arguments());
        SqlNode anyNull = Syntax.or(values.stream().map(Syntax::isNull).toList());
        return values.size() == 1
                ? values.get(0)
                : Syntax.choice(anyNull, Syntax.NULL, Syntax.function(call.name(), values));
    }

    private static SqlNode subscript(Expression.Call call, Terms terms) {
        DataType container = call.arguments().get(0).type();
        SqlNode index = terms.of(call.arguments().get(1));
        if (container.kind() == TypeKind.ARRAY) {
            index = Syntax.form("nullif(TRY_CAST(? AS INT), 0)", index);
        } else if (container.kind() == TypeKind.MAP) {
            Types.requireComparable(container.childType(0));
        } else {
            throw refusal(call);
        }
        return Syntax.function("try_element_at", terms.of(call.arguments().get(0)), index);
    }
}
