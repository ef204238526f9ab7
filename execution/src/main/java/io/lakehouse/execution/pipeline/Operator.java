package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The running form of a plan node: a stream of rows that comes in stages.
 *
 * <p>One thread, the query's own, calls these methods. It reads each stage to its end, in parallel if it likes, before
 * it asks for the next. So {@link #nextStage} is where an operator does whatever needs all of some input, such as
 * building a hash table, and that code is sequential.
 */
public interface Operator extends AutoCloseable {
    /** The next part of the rows, or null at the end. */
    @Nullable
    Stage nextStage();

    /**
     * Says, before the first stage, that the consumer has no use for rows whose value in a column is not among some
     * keys. The operator may drop such rows, or pass the news on to its inputs.
     */
    default void offerFilter(int column, KeyFilter filter) {}

    /**
     * Says, before the first stage, that the consumer has no use for rows whose value in a column fails a condition
     * that tightens as the query runs, as in a top-N. A scan may skip such rows.
     *
     * @param bound gives the condition as it stands, to any thread
     */
    default void offerBound(int column, Function<Field, Filter> bound) {}

    /** Frees what this operator and its inputs hold, once no stage is being read. May be called more than once. */
    @Override
    void close();
}
