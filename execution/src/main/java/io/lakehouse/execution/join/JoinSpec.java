package io.lakehouse.execution.join;

import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.relational.NarrowedPredicate;
import io.lakehouse.storage.type.DataType;
import java.util.List;

/** A join node as its operators need it. The left input is probed, and the right one is built. */
record JoinSpec(
        JoinKind kind,
        List<JoinKey> keys,
        NarrowedPredicate residual,
        List<Integer> outputs,
        List<DataType> probeTypes,
        List<DataType> buildTypes) {
    static JoinSpec of(PlanNode.Join node, EvaluationContext evaluation) {
        return new JoinSpec(
                node.kind(),
                node.keys(),
                NarrowedPredicate.of(node.residual(), evaluation),
                node.outputs(),
                node.left().types(),
                node.right().types());
    }

    int probeWidth() {
        return probeTypes.size();
    }

    /** The keys through which a null gives an unknown match. */
    List<JoinKey> nullAwareKeys() {
        boolean seesUnknown = kind == JoinKind.ANTI || kind == JoinKind.MARK;
        return keys.stream()
                .filter(key -> seesUnknown && key.nulls() == JoinKey.Nulls.UNKNOWN)
                .toList();
    }

    /** The keys on which rows agree whenever they match, or might. */
    List<JoinKey> strictKeys() {
        List<JoinKey> nullAware = nullAwareKeys();
        return keys.stream().filter(key -> !nullAware.contains(key)).toList();
    }

    static List<Integer> probeColumns(List<JoinKey> keys) {
        return keys.stream().map(JoinKey::left).toList();
    }

    static List<Integer> buildColumns(List<JoinKey> keys) {
        return keys.stream().map(JoinKey::right).toList();
    }
}
