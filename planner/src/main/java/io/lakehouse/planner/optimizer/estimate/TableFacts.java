package io.lakehouse.planner.optimizer.estimate;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.TableStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The statistics of a query's tables, which are named by their slots. Each is read when it is first needed. */
public final class TableFacts {
    private final List<Snapshot> snapshots;
    private final Map<Integer, TableStatistics> statistics = new HashMap<>();

    public TableFacts(List<Snapshot> snapshots) {
        this.snapshots = snapshots;
    }

    TableStatistics statistics(int slot) {
        return statistics.computeIfAbsent(slot, key -> snapshots.get(slot).statistics(Filter.TRUE));
    }

    /** For each table, the number of bits in its row count: it changes when the table doubles or halves. */
    public List<Integer> magnitudes() {
        List<Integer> magnitudes = new ArrayList<>();
        for (int slot = 0; slot < snapshots.size(); slot++) {
            OptionalLong known = snapshots.get(slot).estimatedRowCount();
            long rows = known.isPresent() ? known.getAsLong() : statistics(slot).rowCount();
            magnitudes.add(Long.SIZE - Long.numberOfLeadingZeros(rows));
        }
        return magnitudes;
    }
}
