package io.lakehouse.planner.statement.change;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.write.Write;
import java.util.List;
import java.util.Map;

/** A DELETE or TRUNCATE that storage can do by itself, so that files which it covers whole are dropped unread. */
record FilterDeletePlan(Filter filter, Map<Integer, DataType> parameterTypes) implements ChangePlan {
    @Override
    public long applyTo(Write write) {
        return write.deleteWhere(filter);
    }

    @Override
    public List<String> explain() {
        return List.of(
                filter.equals(Filter.TRUE)
                        ? "All files, by metadata"
                        : "Rows where " + filter + ", whole files by metadata");
    }
}
