package io.lakehouse.sqllogic.script;

import io.lakehouse.sqllogic.TableVariant;
import java.util.List;

/**
 * One record of a {@code .test} file.
 *
 * @param conditions the {@code onlyif} and {@code skipif} lines before it
 */
record Step(int line, List<Condition> conditions, String sql, Expectation expectation) {
    /** A word that names a table format or a variant, and whether the step is for it or for all the others. */
    record Condition(String word, boolean wanted) {}

    sealed interface Expectation {}

    record Succeeds() implements Expectation {}

    record Changes(long rows) implements Expectation {}

    record Fails(String messagePart) implements Expectation {}

    /** Rows as lines of tab-separated values, with one letter in {@code types} for each column. */
    record Returns(String types, boolean anyOrder, List<String> rows) implements Expectation {}

    boolean appliesTo(TableVariant variant) {
        return conditions.stream().allMatch(condition -> condition.wanted() == names(condition.word(), variant));
    }

    private static boolean names(String word, TableVariant variant) {
        return word.equals(variant.format()) || word.equalsIgnoreCase(variant.name());
    }
}
