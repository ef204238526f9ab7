package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;

/** An analysed query: its rows, and a label for each column. */
record Output(RelNode relation, List<Label> labels) {
    List<DataType> types() {
        return TypeFactory.columnTypes(relation);
    }

    /** The same rows with other names for the first columns. */
    Output renamed(List<String> names, SqlNode place) {
        if (names.size() > labels.size()) {
            throw Namespace.tooManyNames(names.size(), labels.size(), place);
        }
        List<Label> renamed = new ArrayList<>(labels);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, labels.get(i).renamed(names.get(i)));
        }
        return new Output(relation, renamed);
    }
}
