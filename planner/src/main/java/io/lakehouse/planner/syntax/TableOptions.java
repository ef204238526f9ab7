package io.lakehouse.planner.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of CREATE TABLE that follow its columns.
 *
 * @param format the word after USING, in lower case
 */
public record TableOptions(
        @Nullable String format,
        List<Term> partitioning,
        @Nullable String comment,
        @Nullable String location,
        Map<String, String> properties) {}
