package io.lakehouse.planner.syntax;

import io.lakehouse.execution.pipeline.DeepStack;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.work.Checkpoints;
import java.util.function.Supplier;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Bounds the recursion of one walk over a statement, and so of every later walk over what it builds. A walk starts on
 * the caller's thread, and starts again on a {@link DeepStack} if the statement turns out to be deep.
 */
public final class Nesting {
    /** What the later walks can follow on a deep stack. */
    public static final int MAX_DEPTH = 10_000;

    /** What they can follow on a caller's stack of 256 KB. */
    private static final int SHALLOW_DEPTH = 48;

    private int depth;
    private boolean deep;

    /** Abandons a walk on the caller's thread. */
    private static final class DeepStackNeeded extends RuntimeException {
        DeepStackNeeded() {
            super(null, null, false, false);
        }
    }

    /** Runs a walk, which may be abandoned and run again, and so must change nothing. */
    public static <T> T guard(Supplier<T> walk) {
        try {
            return walk.get();
        } catch (DeepStackNeeded | StackOverflowError e) {
            if (DeepStack.isCurrent()) {
                throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply");
            }
            return DeepStack.call(() -> guard(walk));
        }
    }

    /** Goes one level down. A walk that fails is abandoned, so only a step that succeeds need {@link #leave}. */
    public void enter(SqlParserPos position) {
        Checkpoints.pass();
        reach(++depth, position);
    }

    public void leave() {
        depth--;
    }

    /** Notes a tree of some height that is built here without recursion. */
    public void noteHeight(int height, SqlParserPos position) {
        reach(depth + height, position);
    }

    /** Notes that what is being built is deep in some way that is not counted here. */
    public void noteDeep() {
        deep = true;
        if (!DeepStack.isCurrent()) {
            throw new DeepStackNeeded();
        }
    }

    /** Whether later walks need a deep stack too. */
    public boolean isDeep() {
        return deep;
    }

    private void reach(int level, SqlParserPos position) {
        if (level > MAX_DEPTH) {
            throw Places.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    position,
                    "The statement is nested more than " + MAX_DEPTH + " levels deep. Each operator of a chain such as"
                            + " a + b + c is a level.");
        }
        if (level > SHALLOW_DEPTH) {
            noteDeep();
        }
    }
}
