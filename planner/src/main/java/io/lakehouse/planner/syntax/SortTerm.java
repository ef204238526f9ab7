package io.lakehouse.planner.syntax;

/** One key of a table's sort order. Nulls come last unless {@code NULLS FIRST} was written. */
public record SortTerm(Term term, boolean descending, boolean nullsFirst) {}
