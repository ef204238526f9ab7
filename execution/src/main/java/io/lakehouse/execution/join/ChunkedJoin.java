package io.lakehouse.execution.join;

import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.MorselReader;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sequence;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Joins with a build side that neither fits nor can be partitioned, one chunk of it at a time. A byte for each probe
 * row carries what is known of its matches from one pass to the next.
 */
final class ChunkedJoin {
    private ChunkedJoin() {}

    /** The reservation is for those bytes; the caller closes it, and frees the pages. */
    static Operator create(
            QueryContext context,
            JoinSpec spec,
            List<Page> probe,
            List<Page> build,
            long chunkBytes,
            Reservation reservation) {
        boolean remembers = spec.kind().keepsUnmatchedLeft() || spec.kind().testsLeftRows();
        reservation.resize(remembers ? Page.totalRows(probe) : 0);
        List<byte[]> outcomes =
                remembers ? probe.stream().map(page -> new byte[page.size()]).toList() : List.of();
        List<List<Page>> chunks = cut(build, chunkBytes);
        List<Supplier<Operator>> passes = new ArrayList<>();
        for (List<Page> chunk : chunks) {
            boolean last = passes.size() == chunks.size() - 1;
            passes.add(() -> {
                JoinTable table =
                        JoinTable.build(context, spec, chunk, context.memory().newReservation("a join"));
                Stage stage = new Stage(probe.size(), () -> {
                    Probe lane = Probe.create(spec, table);
                    return morsel -> {
                        Batch batch = probe.get((int) morsel).read();
                        lane.start(batch, remembers ? outcomes.get((int) morsel) : new byte[batch.size()], last);
                        return (MorselReader) lane::next;
                    };
                });
                return new JoinPass(spec, table, SingleStage.of(() -> stage));
            });
        }
        return new Sequence(passes);
    }

    private static List<List<Page>> cut(List<Page> pages, long chunkBytes) {
        List<List<Page>> chunks = new ArrayList<>();
        long bytes = 0;
        for (Page page : pages) {
            long pageBytes = JoinTable.bytesToBuild(List.of(page));
            if (chunks.isEmpty() || bytes + pageBytes > chunkBytes) {
                chunks.add(new ArrayList<>());
                bytes = 0;
            }
            chunks.get(chunks.size() - 1).add(page);
            bytes += pageBytes;
        }
        return chunks;
    }
}
