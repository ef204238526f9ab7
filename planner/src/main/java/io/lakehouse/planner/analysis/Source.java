package io.lakehouse.planner.analysis;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** An analysed FROM clause or item: its rows, and the names of their columns. */
record Source(RelNode relation, Namespace names) {
    static Source of(Output output, List<String> qualifier) {
        return new Source(output.relation(), Namespace.ofLabels(qualifier, output.labels()));
    }

    int width() {
        return relation.getRowType().getFieldCount();
    }

    Scope scope(Context context) {
        return new Scope(names, relation.getRowType(), context);
    }
}
