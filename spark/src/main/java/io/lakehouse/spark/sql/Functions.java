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
            RENDERERS.put(operator, Arithmetic::render);
        }
        List.of("round", "floor", "ceil").forEach(name -> RENDERERS.put(name, Arithmetic::round));
        List.of("greatest", "least").forEach(name -> RENDERERS.put(name, Functions::extreme));
        Times.FIELDS.keySet().forEach(name -> RENDERERS.put(name, Times::field));
        RENDERERS.put("nullif", Functions::nullIf);
        RENDERERS.put("date_part", Times::part);
        RENDERERS.put("date_trunc", Times::truncate);
        RENDERERS.put(OperatorNames.LIKE, Strings::like);
        RENDERERS.put("substring", Strings::substring);
        RENDERERS.put("lower", Strings::lower);
        RENDERERS.put("upper", Strings::upper);
        RENDERERS.put(OperatorNames.SUBSCRIPT, Functions::subscript);
        namesake("abs", "abs", call -> call.type().kind().isNumeric());
        namesake("cardinality", "cardinality", call -> true);
        namesake(OperatorNames.ARRAY, "array", call -> true);
        namesake(OperatorNames.ROW, "struct", call -> true);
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
        Expression value = call.arguments().get(0);
        SqlNode equal = Syntax.equal(
                terms.compared(value), terms.compared(call.arguments().get(1)));
        return Syntax.cast(Syntax.choice(equal, Syntax.NULL, terms.of(value)), call.type());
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
