package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import java.util.function.BooleanSupplier;

/**
 * A request that creates, renames or drops a name in a service. If its reply is lost, the service is asked what became
 * of it, and it is sent again only while everything is as it was before.
 *
 * @param isDone whether the service shows its effect
 * @param isUntouched whether what it acts on is still what it was meant for
 */
public record NameChange(Runnable request, BooleanSupplier isDone, BooleanSupplier isUntouched) implements Attempt {
    /** Fails with {@code COMMIT_UNKNOWN} if the outcome cannot be learnt. */
    public void run(String name, Environment environment) {
        new CommitLoop(environment).commit(name, () -> this);
    }

    @Override
    public boolean publish() {
        request.run();
        return true;
    }

    @Override
    public Outcome resolve() {
        return isDone.getAsBoolean() || (isUntouched.getAsBoolean() && publish()) ? Outcome.COMMITTED : Outcome.UNKNOWN;
    }
}
