package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The columns that an INSERT gives values for, in the order of those values. */
record InsertColumns(Snapshot table, List<Field> listed) {
    /** No names means every column. */
    static InsertColumns of(Snapshot table, List<String> names) {
        if (names.isEmpty()) {
            return new InsertColumns(table, table.schema().fields());
        }
        Map<String, Field> listed = new LinkedHashMap<>();
        for (String name : names) {
            Field column = FieldPath.resolve(table.schema(), List.of(name), table.name())
                    .field();
            if (listed.put(column.name(), column) != null) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT, "Column '" + column.name() + "' is named more than once");
            }
        }
        return new InsertColumns(table, List.copyOf(listed.values()));
    }

    void requireWidth(int values) {
        if (values != listed.size()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "INSERT into " + table.name() + " has " + count(values, "value") + " for "
                            + count(listed.size(), "column"));
        }
    }

    /** A source for every column of the table, given one for each listed column. */
    List<ValueSource> complete(List<ValueSource> given) {
        requireWidth(given.size());
        Map<String, ValueSource> byName = new HashMap<>();
        for (int i = 0; i < listed.size(); i++) {
            byName.put(listed.get(i).name(), given.get(i));
        }
        return table.schema().names().stream()
                .map(name -> byName.getOrDefault(name, ValueSource.DEFAULT))
                .toList();
    }

    /** Makes rows from batches that hold the listed columns in order. */
    RowAssembler assembler(List<DataType> inputTypes, StatementContext context) {
        List<ValueSource> inputs = IntStream.range(0, inputTypes.size())
                .<ValueSource>mapToObj(ValueSource.Input::new)
                .toList();
        return new RowAssembler(table, complete(inputs), inputTypes, context);
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
