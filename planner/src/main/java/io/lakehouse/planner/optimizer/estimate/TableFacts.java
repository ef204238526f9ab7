package io.lakehouse.planner.optimizer.estimate;

import static io.lakehouse.storage.scan.Scan.visiblePart;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.scan.FilterTranslator;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.TableStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The statistics of a query's tables, which are named by their slots. Each is read when it is first needed. */
public final class TableFacts {
    private record Part(int slot, Filter filter) {}

    private final List<Snapshot> snapshots;
    private final Map<Part, Optional<TableStatistics>> statistics = new HashMap<>();

    public TableFacts(List<Snapshot> snapshots) {
        this.snapshots = snapshots;
    }

    /** For each table, the number of bits in its row count: it changes when the table doubles or halves. */
    public List<Integer> magnitudes() {
        List<Integer> magnitudes = new ArrayList<>();
        for (int slot = 0; slot < snapshots.size(); slot++) {
            OptionalLong known = snapshots.get(slot).estimatedRowCount();
            long rows = known.isPresent()
                    ? known.getAsLong()
                    : statistics(new Part(slot, Filter.TRUE))
                            .map(TableStatistics::rowCount)
                            .orElse(0L);
            magnitudes.add(Long.SIZE - Long.numberOfLeadingZeros(rows));
        }
        return magnitudes;
    }

    /** All rows of the files that the conditions do not rule out. The metadata of the others is not read. */
    Estimate estimate(Scan scan, List<Expression> conditions) {
        List<Expression> fixed =
                Lists.filter(conditions, condition -> Expressions.determinism(condition) == Determinism.DETERMINISTIC);
        Expression predicate = Substitution.toPositions(scan.output()).apply(Expressions.and(fixed));
        Filter filter = FilterTranslator.translate(predicate, scan.fields(), EvaluationContext.NONE)
                .filter();
        Snapshot snapshot = snapshots.get(scan.slot());

        OptionalLong tableRows = snapshot.estimatedRowCount();
        return statistics(new Part(scan.slot(), visiblePart(snapshot, filter)))
                .map(table -> estimate(scan, table))
                .orElseGet(() ->
                        tableRows.isPresent() ? Estimate.ofRows((double) tableRows.getAsLong()) : Estimate.UNKNOWN);
    }

    private static Estimate estimate(Scan scan, TableStatistics table) {
        double rows = (double) table.rowCount();
        return new Estimate(rows, Math.max(rows, 1), column -> {
            int position = scan.output().indexOf(column);
            return position < 0
                    ? null
                    : Spread.of(column.type(), table.column(scan.fields().get(position)), rows);
        });
    }

    /** Metadata that is missing or damaged is for the scan to report, if the query turns out to need it. */
    private Optional<TableStatistics> statistics(Part part) {
        return statistics.computeIfAbsent(part, key -> {
            try {
                return Optional.of(snapshots.get(part.slot()).statistics(part.filter()));
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.FILE_NOT_FOUND && e.code() != ErrorCode.CORRUPT_DATA) {
                    throw e;
                }
                return Optional.empty();
            }
        });
    }
}
