package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;

/** Collects what the query of an UPDATE, DELETE or MERGE must select: the handles first, then values as needed. */
final class SelectList {
    private final Target target;
    private final List<SqlNode> items;
    private final Map<List<String>, ValueSource> oldValues = new HashMap<>();
    private final Map<Integer, DataType> assignedParameters = new HashMap<>();

    SelectList(Target target) {
        this.target = target;
        this.items = new ArrayList<>(target.handles());
    }

    List<SqlNode> items() {
        return List.copyOf(items);
    }

    /** The types of the parameters that are assigned straight to a column, by their index. */
    Map<Integer, DataType> assignedParameters() {
        return assignedParameters;
    }

    /** Selects an expression, and returns its position. */
    int add(SqlNode item) {
        items.add(item);
        return items.size() - 1;
    }

    /**
     * The sources of an inserted row.
     *
     * @param guard wraps each value as it is selected
     */
    List<ValueSource> insert(InsertColumns columns, List<SqlNode> values, UnaryOperator<SqlNode> guard) {
        columns.requireWidth(values.size());
        List<ValueSource> given = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            given.add(newValue(columns.listed().get(i), values.get(i), guard));
        }
        return columns.complete(given);
    }

    /** The sources of an updated row: what is not assigned keeps its value, or is generated again. */
    List<ValueSource> update(List<DataChange.Assignment> assignments, UnaryOperator<SqlNode> guard) {
        Map<List<String>, ValueSource> assigned = new HashMap<>();
        Set<List<String>> partlyAssigned = new HashSet<>();
        for (DataChange.Assignment assignment : assignments) {
            FieldPath path = target.assigned(assignment.target());
            List<String> names = path.names();
            TableRules.checkUpdatable(target.snapshot(), names.get(0));
            List<List<String>> parents = IntStream.range(1, names.size())
                    .mapToObj(length -> names.subList(0, length))
                    .toList();
            if (assigned.containsKey(names)
                    || partlyAssigned.contains(names)
                    || parents.stream().anyMatch(assigned::containsKey)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT, "Column '" + path + "' is assigned more than once");
            }
            partlyAssigned.addAll(parents);
            assigned.put(names, newValue(path.field(), assignment.value(), guard));
        }
        List<Field> columns = target.snapshot().schema().fields();
        TableRules.generatedColumns(target.snapshot()).stream()
                .forEach(position ->
                        assigned.putIfAbsent(List.of(columns.get(position).name()), ValueSource.DEFAULT));
        return columns.stream()
                .map(column -> updated(FieldPath.of(column), assigned, partlyAssigned))
                .toList();
    }

    private ValueSource updated(
            FieldPath path, Map<List<String>, ValueSource> assigned, Set<List<String>> partlyAssigned) {
        List<String> names = path.names();
        ValueSource whole = assigned.get(names);
        if (whole != null) {
            return whole;
        }
        if (partlyAssigned.contains(names)) {
            return new ValueSource.Members(path.field().type().children().stream()
                    .map(member -> updated(path.child(member), assigned, partlyAssigned))
                    .toList());
        }
        return oldValues.computeIfAbsent(names, unused -> new ValueSource.Input(add(target.column(path))));
    }

    private ValueSource newValue(Field field, SqlNode value, UnaryOperator<SqlNode> guard) {
        if (Nodes.isDefault(value)) {
            return ValueSource.DEFAULT;
        }
        if (value instanceof SqlDynamicParam parameter) {
            assignedParameters.put(parameter.getIndex(), field.type().plain());
        }
        return new ValueSource.Input(add(new Form.InClause("an assigned value", guard.apply(value)).node()));
    }
}
