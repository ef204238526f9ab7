package io.lakehouse.planner.syntax;

import org.jspecify.annotations.Nullable;

/**
 * A column under a transform, as in {@code bucket(16, id)}, {@code month(pt)} or plain {@code id}.
 *
 * @param transform the name as typed, in lower case; {@link #IDENTITY} for a plain column
 * @param argument the number, on whichever side of the column it was written
 */
public record Term(String transform, @Nullable Integer argument, QualifiedName column) {
    public static final String IDENTITY = "identity";
}
