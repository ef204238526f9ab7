package io.lakehouse.planner.analysis;

import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** JSON is held as VARCHAR, so only the way in which a value is written tells JSON from a string. */
final class JsonBinder {
    private static final Set<String> BUILDERS = Set.of("to_json", "json_array", "json_object");
    private static final Set<String> READERS = Set.of("json_parse", "json_extract", "json_extract_path");

    private final ExpressionBinder binder;
    private final Scalars scalars;

    JsonBinder(ExpressionBinder binder) {
        this.binder = binder;
        this.scalars = binder.scalars();
    }

    static boolean embedsValues(FunctionDefinition function) {
        return BUILDERS.contains(function.name());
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
            return BUILDERS.contains(name) || READERS.contains(name);
        }
        return form instanceof Form.JsonCast
                || (node instanceof SqlCall operation
                        && Set.of("->", "#>").contains(operation.getOperator().getName()));
    }
}
