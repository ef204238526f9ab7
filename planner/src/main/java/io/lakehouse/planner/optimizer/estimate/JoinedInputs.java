package io.lakehouse.planner.optimizer.estimate;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Equivalences;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The inputs of a run of inner joins, with its predicates sorted into classes of equal values and the rest. A set of
 * inputs is a bit mask.
 */
public final class JoinedInputs {
    /** A value that one input alone determines. */
    public record Member(int input, Expression value) {}

    /** Values that the operator, {@code =} or its null-safe form, must find equal. */
    public record EqualValues(Comparison.Operator operator, List<Member> members) {}

    private final List<Relation> inputs;
    private final List<ColumnSet> columns;
    private final List<EqualValues> equalValues = new ArrayList<>();
    private final List<Expression> others = new ArrayList<>();

    public JoinedInputs(List<Relation> inputs, List<Expression> predicates) {
        this.inputs = inputs;
        this.columns = Lists.map(inputs, Relation::columns);
        Map<Comparison.Operator, Equivalences> equivalences = new TreeMap<>();
        for (Expression predicate : predicates) {
            Comparison.of(predicate)
                    .filter(comparison -> linksTwoInputs(comparison) && !Traits.isVolatile(predicate))
                    .ifPresentOrElse(
                            link -> equivalences
                                    .computeIfAbsent(link.operator(), operator -> new Equivalences())
                                    .add(link.left(), link.right()),
                            () -> others.add(predicate));
        }
        equivalences.forEach((operator, equal) -> {
            for (List<Expression> values : equal.classes()) {
                equalValues.add(new EqualValues(operator, Lists.map(values, this::member)));
            }
        });
    }

    private boolean linksTwoInputs(Comparison comparison) {
        if (!comparison.isEquality()) {
            return false;
        }
        long left = inputsRead(comparison.left());
        long right = inputsRead(comparison.right());
        return Long.bitCount(left) == 1 && Long.bitCount(right) == 1 && left != right;
    }

    private Member member(Expression value) {
        return new Member(Long.numberOfTrailingZeros(inputsRead(value)), value);
    }

    public long inputsRead(Expression expression) {
        ColumnSet read = ColumnSet.of(expression);
        long set = 0;
        for (int input = 0; input < columns.size(); input++) {
            if (columns.get(input).intersects(read)) {
                set |= 1L << input;
            }
        }
        return set;
    }

    public List<Relation> inputs() {
        return inputs;
    }

    public List<EqualValues> equalValues() {
        return equalValues;
    }

    /** The predicates that {@link #equalValues} does not stand for. */
    public List<Expression> others() {
        return others;
    }

    public JoinGraph graph(Estimator estimator) {
        List<Estimate> estimates = Lists.map(inputs, estimator::estimate);
        Estimate all = estimates.stream()
                .reduce((left, right) -> Estimate.beside(left, right, 1))
                .orElseThrow();
        return new JoinGraph(
                Lists.map(estimates, estimate -> new JoinGraph.Input(estimate.rows(), estimate.tableRows())),
                Lists.map(equalValues, equal -> key(equal.members(), estimates)),
                Lists.map(others, other -> new JoinGraph.Restriction(inputsRead(other), Selectivity.of(other, all))));
    }

    /**
     * A row matches no more than one row of the table that the key identifies, which is taken to be the smallest of
     * those in which it is serial, or else of those in which it might be unique. That table's unmatched rows count as
     * further values.
     */
    private static JoinGraph.Key key(List<Member> members, List<Estimate> estimates) {
        List<Spread> spreads =
                Lists.map(members, member -> estimates.get(member.input()).spread(member.value()));
        List<Double> domains = new ArrayList<>(Collections.nCopies(estimates.size(), sharedDomain(spreads)));
        long holders = 0;
        int identified = -1;
        boolean serial = Lists.any(spreads, Spread::isSerial);
        for (int i = 0; i < members.size(); i++) {
            holders |= 1L << members.get(i).input();
            Spread spread = spreads.get(i);
            boolean mayIdentify = serial ? spread.isSerial() : !spread.repeats();
            if (mayIdentify
                    && (identified < 0
                            || spread.domain() < spreads.get(identified).domain())) {
                identified = i;
            }
        }
        if (identified >= 0) {
            int input = members.get(identified).input();
            double values = Math.min(
                    spreads.get(identified).domain(), estimates.get(input).rows());
            domains.set(input, Math.max(domains.get(input), values));
        }
        return new JoinGraph.Key(holders, domains);
    }

    /**
     * How many values equal columns draw from. A serial key holds every value that refers to it. Any other key may be
     * sparse, so the smallest of the bounds counts, unless a column is known to have more values.
     */
    static double sharedDomain(List<Spread> spreads) {
        boolean serial = Lists.any(spreads, Spread::isSerial);
        double smallest = spreads.stream()
                .mapToDouble(serial ? Spread::span : Spread::domain)
                .min()
                .orElseThrow();
        return spreads.stream()
                .filter(Spread::repeats)
                .mapToDouble(Spread::domain)
                .reduce(smallest, Math::max);
    }
}
