package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** JSON is held as VARCHAR, so only the way in which a value is written tells JSON from a string. */
final class JsonBinder {
    private static final Set<String> BUILDERS = Set.of("to_json", "json_array", "json_object");
    private static final Set<String> READERS = Set.of("json_parse", "json_extract", "json_extract_path");

    /** The JSON aggregates, and the aggregates that gather their values. */
    private static final Map<String, String> GATHERERS = Map.of("json_agg", "array_agg", "json_object_agg", "map_agg");

    private final ExpressionBinder binder;
    private final Scalars scalars;

    JsonBinder(ExpressionBinder binder) {
        this.binder = binder;
        this.scalars = binder.scalars();
    }

    static boolean embedsValues(FunctionDefinition function) {
        return BUILDERS.contains(function.name());
    }

    static boolean isAggregate(FunctionDefinition function) {
        return GATHERERS.containsKey(function.name());
    }

    /** The JSON text of what an ordinary aggregate gathers. */
    RexNode aggregate(FunctionDefinition function, Form.Call call, SqlNode place) {
        List<SqlNode> arguments = call.arguments().stream()
                .map(node -> givesJson(node) ? asVariant(node) : node)
                .toList();
        Form.Call gathering =
                new Form.Call(requireNonNull(GATHERERS.get(function.name())), arguments, call.modifiers(), false);
        return scalars.call("to_json", place, new CallBinder(binder, gathering, place).bind());
    }

    private static SqlNode asVariant(SqlNode json) {
        return Form.Call.of("parse_json", List.of(json)).at(json.getParserPosition());
    }

    RexNode cast(Form.JsonCast cast, SqlNode place) {
        RexNode value = binder.bind(cast.value());
        if (!isText(value)) {
            return scalars.call("to_json", place, value);
        }
        return cast.nullOnFailure()
                ? scalars.call("json_extract", place, value, Scalars.constant(DataType.VARCHAR, "$"))
                : scalars.call("json_parse", place, value);
    }

    /** Values to be put in a document. Those that are JSON already go in as they are, and not as strings. */
    List<RexNode> values(List<SqlNode> nodes) {
        List<RexNode> values = new ArrayList<>();
        for (SqlNode node : nodes) {
            RexNode value = binder.bind(node);
            values.add(isText(value) && givesJson(node) ? scalars.call("parse_json", node, value) : value);
        }
        return values;
    }

    private static boolean isText(RexNode value) {
        return TypeFactory.typeOf(value).kind() == TypeKind.VARCHAR;
    }

    private static boolean givesJson(SqlNode node) {
        Form form = FormNode.formOf(node);
        if (form instanceof Form.Call call) {
            String name = BuiltinFunctions.registry()
                    .find(call.name())
                    .map(FunctionDefinition::name)
                    .orElse("");
            return BUILDERS.contains(name) || READERS.contains(name) || GATHERERS.containsKey(name);
        }
        return form instanceof Form.JsonCast
                || (node instanceof SqlCall operation
                        && Set.of("->", "#>").contains(operation.getOperator().getName()));
    }
}
