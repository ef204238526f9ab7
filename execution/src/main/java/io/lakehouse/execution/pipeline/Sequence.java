package io.lakehouse.execution.pipeline;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of several operators, one after another. Each is made when its turn comes, and closed after it. */
public final class Sequence implements Operator {
    private final Iterator<? extends Supplier<Operator>> parts;
    private final List<Consumer<Operator>> offers = new ArrayList<>();
    private @Nullable Operator current;

    public Sequence(List<? extends Supplier<Operator>> parts) {
        this.parts = parts.iterator();
    }

    /** An operator that is not made until its rows are needed. */
    public static Operator deferred(Supplier<Operator> operator) {
        return new Sequence(List.of(operator));
    }

    @Override
    public @Nullable Stage nextStage() {
        while (current != null || parts.hasNext()) {
            if (current == null) {
                Operator next = parts.next().get();
                offers.forEach(offer -> offer.accept(next));
                current = next;
            }
            Stage stage = current.nextStage();
            if (stage != null) {
                return stage;
            }
            close();
        }
        return null;
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        offers.add(part -> part.offerFilter(column, filter));
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
