package io.lakehouse.storage.write;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Commits the sessions of several tables of one catalog in one atomic step: all of them, or none. */
public final class JointCommit {
    private final List<WriteSession> sessions;
    private final String names;
    private final CommitLoop commitLoop;
    private final List<Supplier<Attempt>> parts = new ArrayList<>();
    private boolean committed;

    private JointCommit(List<WriteSession> sessions, String names, Environment environment) {
        this.sessions = sessions;
        this.names = names;
        this.commitLoop = new CommitLoop(environment);
    }

    /** Every session must have changes. Fails as {@link WriteSession#commit} does. */
    public static void run(List<WriteSession> sessions, String names, Environment environment) {
        new JointCommit(sessions, names, environment).enlist(0);
    }

    /** Each session's commit encloses those of the rest, so that all of them learn the one outcome. */
    private void enlist(int index) {
        if (index == sessions.size()) {
            commitLoop.commit(names, this::prepare);
            committed = true;
            return;
        }
        try {
            sessions.get(index).commit(attempts -> {
                parts.add(attempts);
                enlist(index + 1);
            });
        } catch (RuntimeException e) {
            // An enclosing session would take a failed clean-up for a failed commit, and delete its files.
            if (!committed) {
                throw e;
            }
        }
    }

    private Attempt prepare() {
        List<Attempt> prepared = new ArrayList<>();
        try {
            parts.forEach(part -> prepared.add(part.get()));
            return prepared.stream().reduce(Attempt::and).orElseThrow();
        } catch (RuntimeException e) {
            try {
                prepared.forEach(Attempt::discard);
            } catch (RuntimeException cleanUp) {
                e.addSuppressed(cleanUp);
            }
            throw e;
        }
    }
}
