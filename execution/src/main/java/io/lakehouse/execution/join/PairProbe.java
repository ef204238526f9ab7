package io.lakehouse.execution.join;

import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds every match of each probe row, and keeps the probe rows in their order. */
final class PairProbe extends Probe {
    /** The first probe row that may have more candidates. */
    private int row;

    PairProbe(JoinSpec spec, JoinTable table) {
        super(spec, table);
    }

    @Override
    void begin() {
        row = 0;
        table.index().findFirst(batch, candidates);
    }

    @Override
    public @Nullable Batch next() {
        if (row == batch.size()) {
            return null;
        }
        int firstRow = row;
        int[] chains = table.index().next();
        int count = chains == null ? takeOnlyCandidates() : walkChains(chains);
        count = keepResidual(keepEqualKeys(table.index(), count));
        if (table.tracksMatches()) {
            table.markMatched(buildRows, count);
        }
        if (spec.kind().testsRightRows()) {
            return Stage.NO_ROWS;
        }
        if (!spec.kind().keepsUnmatchedLeft()) {
            return output(count, false);
        }
        noteMatches(count);
        int total = last ? insertUnmatched(firstRow, count) : count;
        return output(total, total > count);
    }

    private int takeOnlyCandidates() {
        int end = Math.min(batch.size(), row + maxPairs);
        int count = 0;
        for (int probeRow = row; probeRow < end; probeRow++) {
            probeRows[count] = probeRow;
            buildRows[count] = candidates[probeRow];
            count += ~candidates[probeRow] >>> 31;
        }
        row = end;
        return count;
    }

    private int walkChains(int[] chains) {
        boolean skipsMatchedChains = table.matchesWholeChains();
        int count = 0;
        int probeRow = row;
        for (; probeRow < batch.size(); probeRow++) {
            int candidate = candidates[probeRow];
            // Whoever marked this row goes on to mark the rest of its chain.
            if (skipsMatchedChains && candidate != Batches.NO_ROW && table.isMatched(candidate)) {
                continue;
            }
            for (; candidate != Batches.NO_ROW && count < maxPairs; candidate = chains[candidate]) {
                probeRows[count] = probeRow;
                buildRows[count++] = candidate;
            }
            if (candidate != Batches.NO_ROW) {
                candidates[probeRow] = candidate;
                break;
            }
        }
        row = probeRow;
        return count;
    }

    private void noteMatches(int count) {
        boolean single = spec.kind() == JoinKind.SINGLE;
        for (int i = 0; i < count; i++) {
            if (single && outcomes[probeRows[i]] == MATCHED) {
                throw new LakehouseException(
                        ErrorCode.CARDINALITY_VIOLATION,
                        "A subquery that is used as a value returned more than one row");
            }
            outcomes[probeRows[i]] = MATCHED;
        }
    }

    /**
     * Puts the probe rows that have just ended without a match among the pairs, and returns the new number of those.
     */
    private int insertUnmatched(int firstRow, int count) {
        int total = count;
        for (int probeRow = firstRow; probeRow < row; probeRow++) {
            total += outcomes[probeRow] == MATCHED ? 0 : 1;
        }
        int source = count - 1;
        int target = total - 1;
        for (int probeRow = row - 1; target > source; target--) {
            while (outcomes[probeRow] == MATCHED) {
                probeRow--;
            }
            if (source >= 0 && probeRows[source] > probeRow) {
                probeRows[target] = probeRows[source];
                buildRows[target] = buildRows[source--];
            } else {
                probeRows[target] = probeRow--;
                buildRows[target] = Batches.NO_ROW;
            }
        }
        return total;
    }

    private Batch output(int count, boolean hasUnmatched) {
        if (count == 0) {
            return Stage.NO_ROWS;
        }
        boolean eachRowOnce = count == batch.size() && (table.index().next() == null || isIdentity(count));
        List<Vector> columns = new ArrayList<>();
        for (int output : spec.outputs()) {
            int buildColumn = output - spec.probeWidth();
            if (buildColumn < 0) {
                columns.add(
                        eachRowOnce
                                ? batch.column(output)
                                : batch.column(output).gather(probeRows, count));
            } else if (hasUnmatched) {
                columns.add(Batches.gatherOrNull(table.rows().column(buildColumn), buildRows, count));
            } else {
                columns.add(table.gather(buildColumn, buildRows, count));
            }
        }
        return new Batch(columns, count);
    }

    private boolean isIdentity(int count) {
        for (int i = 0; i < count; i++) {
            if (probeRows[i] != i) {
                return false;
            }
        }
        return true;
    }
}
