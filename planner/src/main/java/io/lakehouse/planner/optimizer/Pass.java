package io.lakehouse.planner.optimizer;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The optimizer's passes. Each keeps a query's answer, so any of them can be switched off. */
public enum Pass {
    SET_OPERATION_MERGING,
    COMMON_TABLE_SHARING,
    CONSTANT_FOLDING,
    OR_FACTORING,
    SUBQUERY_FLATTENING,
    JOIN_SIMPLIFICATION,
    PREDICATE_PUSHDOWN,
    PREDICATE_INFERENCE,
    EMPTY_RELATIONS,
    COLUMN_PRUNING,
    MEMBER_PRUNING,
    JOIN_ORDER,
    BUILD_SIDE,
    TOP_N,
    AGGREGATE_SHARING,
    /** Evaluates the predicates directly above a table within its scan, where they skip files and pages. */
    SCAN_PREDICATES;

    /** The name by which users switch it off. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The passes in a comma-separated list of labels, in which {@code all} stands for every one. */
    public static Set<Pass> parse(String labels) {
        Set<Pass> passes = EnumSet.noneOf(Pass.class);
        for (String part : labels.split(",", -1)) {
            String label = part.strip().toLowerCase(Locale.ROOT);
            if (label.equals("all")) {
                passes.addAll(EnumSet.allOf(Pass.class));
            } else if (!label.isEmpty()) {
                passes.add(named(label));
            }
        }
        return passes;
    }

    private static Pass named(String label) {
        List<String> known = Stream.of(values()).map(Pass::label).toList();
        if (!known.contains(label)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "The optimizer has no pass '" + label + "'." + Suggestions.didYouMean(label, known));
        }
        return values()[known.indexOf(label)];
    }
}
