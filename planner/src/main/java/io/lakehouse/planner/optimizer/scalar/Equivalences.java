package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Groups expressions that equalities link, directly or through others. */
public final class Equivalences {
    private final Map<Expression, List<Expression>> classes = new LinkedHashMap<>();

    public void add(Expression left, Expression right) {
        List<Expression> merged = classes.computeIfAbsent(left, Equivalences::newClass);
        if (!merged.contains(right)) {
            for (Expression member : classOf(right)) {
                merged.add(member);
                classes.put(member, merged);
            }
        }
    }

    private static List<Expression> newClass(Expression member) {
        return new ArrayList<>(List.of(member));
    }

    public boolean isEmpty() {
        return classes.isEmpty();
    }

    /** The expressions known to equal this one, itself included. */
    public List<Expression> classOf(Expression member) {
        return classes.getOrDefault(member, List.of(member));
    }

    public List<List<Expression>> classes() {
        List<List<Expression>> all = new ArrayList<>();
        classes.forEach((member, members) -> {
            if (members.get(0).equals(member)) {
                all.add(members);
            }
        });
        return all;
    }
}
