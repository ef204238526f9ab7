package io.lakehouse.execution.window;

/**
 * The frames of a page's rows. A frame is one range of the segment's rows, or several in order if some are excluded. No
 * range ends before it starts.
 *
 * @param starts by piece and then by row of the page
 */
record Frames(int[][] starts, int[][] ends) {
    int pieceCount() {
        return starts.length;
    }

    int start(int piece, int row) {
        return starts[piece][row];
    }

    int end(int piece, int row) {
        return ends[piece][row];
    }

    boolean isSame(int row, Frames other, int otherRow) {
        for (int piece = 0; piece < pieceCount(); piece++) {
            if (start(piece, row) != other.start(piece, otherRow) || end(piece, row) != other.end(piece, otherRow)) {
                return false;
            }
        }
        return true;
    }
}
