package io.lakehouse.execution.accumulator;

/**
 * A batch's rows ordered by group, when there are few groups. Each group can then be added up in a register, instead of
 * in memory, where every row would wait for the one before.
 *
 * @param groups the group of each row
 * @param rows row numbers, with those of one group together
 * @param ends for each group, where its rows end; they start where those of the group before end
 */
public record RowsByGroup(int[] groups, int[] rows, int[] ends) {
    public static RowsByGroup of(int[] groups, int groupCount) {
        int[] ends = new int[groupCount];
        for (int group : groups) {
            ends[group]++;
        }
        int start = 0;
        for (int group = 0; group < groupCount; group++) {
            int count = ends[group];
            ends[group] = start;
            start += count;
        }
        int[] rows = new int[groups.length];
        for (int row = 0; row < groups.length; row++) {
            rows[ends[groups[row]]++] = row;
        }
        return new RowsByGroup(groups, rows, ends);
    }

    int groupCount() {
        return ends.length;
    }

    int start(int group) {
        return group == 0 ? 0 : ends[group - 1];
    }

    int end(int group) {
        return ends[group];
    }
}
