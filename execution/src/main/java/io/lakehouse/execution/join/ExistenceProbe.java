package io.lakehouse.execution.join;

import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether each probe row has a match, and failing that an unknown match.
 *
 * <p>It works in rounds, taking some candidates of every row that is still undecided, and twice as many each time. So
 * a row with an early match does not pay for the rest of its chain.
 */
final class ExistenceProbe extends Probe {
    private static final int TRUE_MATCHES = -1;

    /** {@link #TRUE_MATCHES}, or the position of the table's unknown matches that are being searched. */
    private int search;

    private KeyIndex index;
    private int[] undecided = new int[0];
    private int undecidedCount;
    private int quota;
    private boolean done;

    ExistenceProbe(JoinSpec spec, JoinTable table) {
        super(spec, table);
        index = table.index();
    }

    @Override
    void begin() {
        if (undecided.length < batch.size()) {
            undecided = new int[batch.size()];
        }
        done = false;
        search = TRUE_MATCHES;
        startSearch(table.index());
    }

    private byte sought() {
        return search == TRUE_MATCHES ? MATCHED : UNKNOWN;
    }

    private void startSearch(KeyIndex newIndex) {
        index = newIndex;
        quota = 1;
        index.findFirst(batch, candidates);
        int count = 0;
        byte sought = sought();
        for (int row = 0; row < batch.size(); row++) {
            undecided[count] = row;
            count += (~candidates[row] & (outcomes[row] - sought)) >>> 31;
        }
        undecidedCount = count;
    }

    private void startUnknownSearch(JoinTable.UnknownMatches matches) {
        long[] withNulls = KeyIndex.rowsWithNulls(batch.project(JoinSpec.probeColumns(spec.nullAwareKeys())));
        if (withNulls == null && matches.forNullProbes()) {
            return;
        }
        startSearch(matches.index());
        int count = 0;
        for (int i = 0; i < undecidedCount; i++) {
            if ((withNulls != null && Bits.get(withNulls, undecided[i])) == matches.forNullProbes()) {
                undecided[count++] = undecided[i];
            }
        }
        undecidedCount = count;
    }

    @Override
    public @Nullable Batch next() {
        if (done) {
            return null;
        }
        if (undecidedCount > 0) {
            runRound();
        }
        while (undecidedCount == 0 && search + 1 < table.unknownMatches().size()) {
            startUnknownSearch(table.unknownMatches().get(++search));
        }
        done = undecidedCount == 0;
        return done && last ? output() : Stage.NO_ROWS;
    }

    private void runRound() {
        int count = keepEqualKeys(index, takeCandidates());
        if (search != TRUE_MATCHES) {
            for (JoinKey key : spec.nullAwareKeys()) {
                count = PairEquality.keepPossiblyEqual(
                        batch.column(key.left()), probeRows, table.rows().column(key.right()), buildRows, count);
            }
        }
        count = keepResidual(count);
        byte sought = sought();
        for (int i = 0; i < count; i++) {
            outcomes[probeRows[i]] = sought;
        }
        int remaining = 0;
        for (int i = 0; i < undecidedCount; i++) {
            int row = undecided[i];
            undecided[remaining] = row;
            remaining += (~candidates[row] & (outcomes[row] - sought)) >>> 31;
        }
        undecidedCount = remaining;
        quota = Math.min(maxPairs, 2 * quota);
    }

    private int takeCandidates() {
        int[] chains = index.next();
        int count = 0;
        for (int i = 0; i < undecidedCount && count < maxPairs; i++) {
            int row = undecided[i];
            int candidate = candidates[row];
            for (int end = Math.min(maxPairs, count + quota); candidate != Batches.NO_ROW && count < end; count++) {
                probeRows[count] = row;
                buildRows[count] = candidate;
                candidate = chains == null ? Batches.NO_ROW : chains[candidate];
            }
            candidates[row] = candidate;
        }
        return count;
    }

    private Batch output() {
        if (spec.kind() == JoinKind.MARK) {
            Vector mark = mark();
            return new Batch(
                    spec.outputs().stream()
                            .map(output -> output < spec.probeWidth() ? batch.column(output) : mark)
                            .toList(),
                    batch.size());
        }
        byte wanted = spec.kind() == JoinKind.SEMI ? MATCHED : 0;
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            probeRows[count] = row;
            count += outcomes[row] == wanted ? 1 : 0;
        }
        return Batches.select(batch.project(spec.outputs()), probeRows, count);
    }

    private Vector mark() {
        BooleanVector.Builder marks = new BooleanVector.Builder(DataType.BOOLEAN, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (outcomes[row] == UNKNOWN) {
                marks.appendNull();
            } else {
                marks.append(outcomes[row] == MATCHED);
            }
        }
        return marks.build();
    }
}
