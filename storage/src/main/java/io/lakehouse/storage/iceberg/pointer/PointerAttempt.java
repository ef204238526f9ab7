package io.lakehouse.storage.iceberg.pointer;

import io.lakehouse.storage.commit.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tries to point a catalog at new metadata files, of one table or several, which are written already. */
record PointerAttempt(Pointers pointers, List<Part> parts) implements Attempt {
    /**
     * One table's share.
     *
     * @param outcomeAt what a later file, which is neither the expected nor the new one, shows of this swap
     */
    record Part(Pointers.Swap swap, Function<String, Outcome> outcomeAt, Runnable cleanUp, Runnable undo) {}

    @Override
    public boolean publish() {
        return pointers.swap(parts.stream().map(Part::swap).toList());
    }

    /** A swap that never arrived is sent again: once the pointer has moved, by either, the outcome is certain. */
    @Override
    public Outcome resolve() {
        boolean untouched = true;
        for (Part part : parts) {
            Optional<String> current = pointers.read(part.swap().entry());
            if (current.equals(Optional.ofNullable(part.swap().expected()))) {
                continue;
            }
            untouched = false;
            Outcome outcome = current.map(file -> file.equals(part.swap().next())
                            ? Outcome.COMMITTED
                            : part.outcomeAt().apply(file))
                    .orElse(Outcome.UNKNOWN);
            if (outcome != Outcome.UNKNOWN) {
                return outcome;
            }
        }
        return untouched && publish() ? Outcome.COMMITTED : Outcome.UNKNOWN;
    }

    @Override
    public Attempt and(Attempt other) {
        List<Part> all = new ArrayList<>(parts);
        all.addAll(((PointerAttempt) other).parts());
        return new PointerAttempt(pointers, all);
    }

    @Override
    public void afterCommit() {
        parts.forEach(part -> part.cleanUp().run());
    }

    @Override
    public void discard() {
        parts.forEach(part -> part.undo().run());
    }
}
