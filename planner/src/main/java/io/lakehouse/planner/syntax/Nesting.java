package io.lakehouse.planner.syntax;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.function.Supplier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Bounds the recursion of one walk over a statement, and so of every later walk over what it builds. */
public final class Nesting {
    /** What the later walks can follow on a stack of 1 MB, the usual size. */
    private static final int LIMIT = 256;

    private int depth;

    /** Runs a walk. On a thread whose stack is too small even for the limit, it fails in the same way. */
    public static <T> T guard(Supplier<T> walk) {
        try {
            return walk.get();
        } catch (StackOverflowError overflow) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply");
        }
    }

    /** Goes one level down. A walk that fails is abandoned, so only a step that succeeds need {@link #leave}. */
    public void enter(SqlParserPos position) {
        if (++depth > LIMIT) {
            throw Places.error(
                    ErrorCode.LIMIT_EXCEEDED, position, "The statement is nested more than " + LIMIT + " levels deep");
        }
    }

    public void leave() {
        depth--;
    }
}
