package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves every table name to one empty table, and {@code looped} to a view of itself. */
final class SampleTables implements NameResolver {
    private static final Schema SCHEMA = new Schema(Parser.parseType(
                            "ROW(Id INT NOT NULL, name TEXT, day DATE, s ROW(x BIGINT), nums INT[], m MAP<TEXT, INT>)")
                    .children())
            .withFreshIds();

    static AnalyzedQuery analyze(String sql, DataType... boundTypes) {
        return new Analyzer(new SampleTables(), List.of(boundTypes)).analyze(Parser.parseQuery(sql));
    }

    @Override
    public Relation table(QualifiedName name, @Nullable PastVersion version) {
        if (name.last().equals("looped")) {
            return new Relation.View(name, "SELECT * FROM looped", List.of("a"), List.of("a"), this);
        }
        return new Relation.Table(
                QualifiedName.of("lakehouse", "main", name.last()), new EmptyTable(name.last(), SCHEMA));
    }

    @Override
    public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
        return table(QualifiedName.of(name), null);
    }

    private record EmptyTable(String name, Schema schema) implements Snapshot {
        @Override
        public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
            return List.of();
        }
    }
}
