package io.lakehouse.execution.explain;

import io.lakehouse.execution.memory.ByteSizes;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanMetrics.Counter;
import io.lakehouse.storage.snapshot.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Draws a plan as a tree, with the root at the top and a join's probed input before its built one. */
public final class PlanText {
    private static final double NANOS_PER_MILLISECOND = 1e6;

    private final NodeText text;
    private final @Nullable Profile profile;
    private final List<String> lines = new ArrayList<>();
    private final Set<Integer> shownSubplans = new HashSet<>();

    private PlanText(List<Snapshot> snapshots, @Nullable Profile profile) {
        this.text = new NodeText(snapshots);
        this.profile = profile;
    }

    public static List<String> describe(PlanNode plan, List<Snapshot> snapshots) {
        return describe(plan, snapshots, null);
    }

    /** The tree, with what was measured if there is a profile. */
    public static List<String> describe(PlanNode plan, List<Snapshot> snapshots, @Nullable Profile profile) {
        PlanText tree = new PlanText(snapshots, profile);
        tree.add(plan, "", "");
        return tree.lines;
    }

    /** The last line of EXPLAIN ANALYZE. */
    public static String summary(Duration elapsed, long peakBytes, long spilledBytes) {
        return "Total: " + format(elapsed) + ", peak memory " + ByteSizes.format(peakBytes) + ", spilled "
                + ByteSizes.format(spilledBytes);
    }

    private void add(PlanNode node, String branch, String indent) {
        boolean repeated = node instanceof PlanNode.Shared shared && !shownSubplans.add(shared.id());
        List<PlanNode> inputs = repeated ? List.of() : node.inputs();
        List<String> description = new ArrayList<>(text.describe(node));
        String measured = "";
        if (profile != null) {
            Profile.Measurements measurements = profile.of(node);
            measured = "  (rows: " + measurements.rows().sum() + ", time: "
                    + format(measurements.stopwatch().elapsed()) + ")";
            if (node instanceof PlanNode.Scan) {
                description.addAll(describe(measurements.scan()));
            }
        }
        lines.add(branch + description.get(0) + measured);
        for (String detail : description.subList(1, description.size())) {
            lines.add(indent + (inputs.isEmpty() ? "  " : "| ") + detail);
        }
        for (int i = 0; i < inputs.size(); i++) {
            add(inputs.get(i), indent + "+- ", indent + (i + 1 < inputs.size() ? "|  " : "   "));
        }
    }

    private static List<String> describe(ScanMetrics metrics) {
        List<String> details = new ArrayList<>();
        addCounts(details, "manifests", metrics.get(Counter.MANIFESTS), metrics.get(Counter.MANIFESTS_SKIPPED));
        addCounts(details, "files", metrics.get(Counter.FILES), metrics.get(Counter.FILES_SKIPPED));
        addCounts(details, "row groups", metrics.get(Counter.ROW_GROUPS), metrics.get(Counter.ROW_GROUPS_SKIPPED));
        addCounts(details, "rows in pages", metrics.get(Counter.ROWS), metrics.get(Counter.ROWS_SKIPPED_BY_PAGE));
        if (metrics.get(Counter.ROWS_DELETED) > 0) {
            details.add("deleted rows: " + metrics.get(Counter.ROWS_DELETED));
        }
        return details;
    }

    private static void addCounts(List<String> details, String what, long total, long skipped) {
        if (total > 0) {
            details.add(what + ": " + (total - skipped) + " read, " + skipped + " skipped");
        }
    }

    private static String format(Duration time) {
        return String.format(Locale.ROOT, "%.1f ms", time.toNanos() / NANOS_PER_MILLISECOND);
    }
}
