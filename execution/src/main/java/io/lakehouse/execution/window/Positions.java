package io.lakehouse.execution.window;

import org.jspecify.annotations.Nullable;

/**
 * Where each row of a page stands in its segment. Starts are included and ends are not.
 *
 * @param firstRow the number in the segment of the page's first row
 * @param peerGroups the number of each row's peer group in its partition, from 0
 */
record Positions(
        int firstRow, int[] partitionStarts, int[] partitionEnds, int[] peerStarts, int[] peerEnds, int[] peerGroups) {
    /** Goes on from the positions of the page before, if there is one. */
    static Positions of(Segment segment, int firstRow, int size, @Nullable Positions before) {
        Positions positions =
                new Positions(firstRow, new int[size], new int[size], new int[size], new int[size], new int[size]);
        int last = before == null ? 0 : before.size() - 1;
        Positions known = before == null ? positions : before;
        int partitionStart = known.partitionStarts[last];
        int partitionEnd = known.partitionEnds[last];
        int peerStart = known.peerStarts[last];
        int peerEnd = known.peerEnds[last];
        int peerGroup = known.peerGroups[last];
        for (int i = 0; i < size; i++) {
            int row = firstRow + i;
            if (row == partitionEnd) {
                partitionStart = row;
                partitionEnd = segment.partitionEnd(row);
                peerGroup = -1;
            }
            if (row == peerEnd) {
                peerStart = row;
                peerEnd = segment.peerEnd(row);
                peerGroup++;
            }
            positions.partitionStarts[i] = partitionStart;
            positions.partitionEnds[i] = partitionEnd;
            positions.peerStarts[i] = peerStart;
            positions.peerEnds[i] = peerEnd;
            positions.peerGroups[i] = peerGroup;
        }
        return positions;
    }

    int size() {
        return peerGroups.length;
    }
}
