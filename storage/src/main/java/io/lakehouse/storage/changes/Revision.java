package io.lakehouse.storage.changes;

import java.time.Instant;
import java.util.function.Supplier;

/**
 * One step in a table's history.
 *
 * @param version the number that the table's history gives it
 * @param difference reads metadata when it is asked
 */
public record Revision(long version, Instant time, Supplier<Difference> difference) {}
