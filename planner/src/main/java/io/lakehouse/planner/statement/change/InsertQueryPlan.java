package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.write.RowWriter;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Inserts the rows of a query. */
public final class InsertQueryPlan implements ChangePlan {
    private final PlannedQuery query;
    private final RowAssembler assembler;

    /** The query's columns go to the named columns of the table in order, or with no names to all of them. */
    public InsertQueryPlan(Snapshot table, List<String> columns, PlannedQuery query, StatementContext context) {
        this.query = query;
        this.assembler = InsertColumns.of(table, columns).assembler(query.types(), context);
    }

    @Override
    public long applyTo(Write write) {
        Supplier<Consumer<Batch>> sinks = () -> {
            RowWriter writer = write.newWriter();
            UnaryOperator<Batch> rows = assembler.compile();
            return batch -> writer.insert(rows.apply(batch));
        };
        return query.isSorted() ? query.runInOrder(sinks.get()) : query.run(sinks);
    }

    @Override
    public Optional<Delegation> delegate(Relation.Table target, WriteKind kind) {
        boolean overwrite = kind == WriteKind.OVERWRITE;
        return query.remote()
                .map(remote -> new Delegation(
                        remote.engine(),
                        new RemoteChange.Insert(target, remote.asSource(), assembler.values(), overwrite)));
    }

    @Override
    public List<String> explain() {
        return query.explain();
    }

    @Override
    public Map<Integer, DataType> parameterTypes() {
        return query.parameterTypes();
    }
}
