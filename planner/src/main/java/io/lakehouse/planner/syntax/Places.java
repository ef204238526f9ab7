package io.lakehouse.planner.syntax;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Puts the line and column of a piece of SQL into an error. */
public final class Places {
    private Places() {}

    public static LakehouseException error(ErrorCode code, SqlNode node, String message) {
        return error(code, node.getParserPosition(), message);
    }

    /** A position before the first line belongs to a node that no text stands for, and is left out. */
    public static LakehouseException error(ErrorCode code, SqlParserPos position, String message) {
        if (position.getLineNum() < 1) {
            return new LakehouseException(code, message);
        }
        return new LakehouseException(
                code, "Line " + position.getLineNum() + ", column " + position.getColumnNum() + ": " + message);
    }

    /** Runs a step that knows nothing of the text, and adds the node's place to its failure. */
    public static <T> T at(SqlNode node, Supplier<T> step) {
        return at(node.getParserPosition(), step);
    }

    public static <T> T at(SqlParserPos position, Supplier<T> step) {
        try {
            return step.get();
        } catch (LakehouseException failure) {
            LakehouseException placed = error(failure.code(), position, failure.getMessage());
            throw new LakehouseException(placed.code(), placed.getMessage(), failure);
        }
    }
}
