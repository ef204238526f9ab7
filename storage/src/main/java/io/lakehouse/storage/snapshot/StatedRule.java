package io.lakehouse.storage.snapshot;

/**
 * A rule on new rows that a table states in its format's own terms, whether or not we can enforce it.
 *
 * @param description such as {@code the constraint 'positive'}
 * @param canBeDropped whether {@code DROP CONSTRAINT} removes it
 */
public record StatedRule(String description, boolean canBeDropped) {}
