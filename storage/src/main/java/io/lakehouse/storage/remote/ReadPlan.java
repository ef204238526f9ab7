package io.lakehouse.storage.remote;

import io.lakehouse.storage.io.ByteRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Decides which blocks of one open file to ask for together, and when. Thread-safe. */
final class ReadPlan {
    /** Unwanted bytes up to this many cost less time than another request does. */
    private static final int MAX_GAP_BLOCKS = (1 << 20) / RemoteFile.BLOCK_BYTES;

    static final int MAX_REQUEST_BLOCKS = (8 << 20) / RemoteFile.BLOCK_BYTES;

    /** How many requests run ahead of a reader that moves through a long range. */
    private static final int REQUESTS_AHEAD = 3;

    /** So many reads in a row, each where the last ended, mean that the rest of the file will follow. */
    private static final int SEQUENTIAL_READS = 2;

    private final RemoteFile file;
    private final int budgetBlocks;
    private final int requestBlocks;
    private final NavigableMap<Integer, Span> spans = new TreeMap<>();
    private long lastEnd = -1;
    private int readsInSequence;

    /** The blocks from {@code first} up to, but without, {@code end}. */
    static final class Span {
        final int first;
        final int end;
        private boolean started;

        Span(int first, int end) {
            this.first = first;
            this.end = end;
        }
    }

    /** The budget bounds what one announcement fetches at once; the rest is fetched as reading nears it. */
    ReadPlan(RemoteFile file, long budgetBytes) {
        this.file = file;
        budgetBlocks = (int) (budgetBytes / RemoteFile.BLOCK_BYTES);
        requestBlocks = Math.max(1, Math.min(MAX_REQUEST_BLOCKS, budgetBlocks / (1 + REQUESTS_AHEAD)));
    }

    /** Notes ranges that will be read, and gives what to fetch now. */
    synchronized List<Span> announce(List<ByteRange> ranges) {
        List<Span> due = new ArrayList<>();
        int blocks = 0;
        for (Span merged : coalesce(ranges)) {
            for (Span span : add(merged)) {
                blocks += span.end - span.first;
                if (blocks <= budgetBlocks) {
                    span.started = true;
                    due.add(span);
                }
            }
        }
        return due;
    }

    /** Notes a read, and gives what to fetch now because of it. */
    synchronized List<Span> onRead(long position, int count) {
        readsInSequence = position == lastEnd ? readsInSequence + 1 : 0;
        lastEnd = position + count;
        int block = file.blockAt(position);
        Map.Entry<Integer, Span> floor = spans.floorEntry(block);
        int next = floor == null ? block : floor.getKey();
        if (floor == null || floor.getValue().end <= block) {
            if (readsInSequence < SEQUENTIAL_READS) {
                return List.of();
            }
            add(new Span(block, file.blockCount()));
            next = block;
        }
        List<Span> due = new ArrayList<>();
        Span span = spans.get(next);
        for (int ahead = 0; span != null && ahead <= REQUESTS_AHEAD; ahead++) {
            if (!span.started) {
                span.started = true;
                due.add(span);
            }
            span = spans.get(span.end);
        }
        return due;
    }

    private List<Span> coalesce(List<ByteRange> ranges) {
        List<ByteRange> sorted = ranges.stream()
                .filter(range -> range.start() >= 0 && range.start() < range.end() && range.end() <= file.length())
                .sorted(Comparator.comparingLong(ByteRange::start))
                .toList();
        List<Span> merged = new ArrayList<>();
        for (ByteRange range : sorted) {
            Span span = new Span(file.blockAt(range.start()), file.blockAt(range.end() - 1) + 1);
            int last = merged.size() - 1;
            if (last >= 0 && span.first - merged.get(last).end <= MAX_GAP_BLOCKS) {
                merged.set(last, new Span(merged.get(last).first, Math.max(merged.get(last).end, span.end)));
            } else {
                merged.add(span);
            }
        }
        return merged;
    }

    /** Cuts blocks into requests. */
    private List<Span> add(Span blocks) {
        List<Span> added = new ArrayList<>();
        for (int first = blocks.first; first < blocks.end; first += requestBlocks) {
            Span span = new Span(first, Math.min(blocks.end, first + requestBlocks));
            spans.put(first, span);
            added.add(span);
        }
        return added;
    }
}
