package io.lakehouse.benchmarks.suite;

import java.util.List;

/**
 * A query of a suite.
 *
 * @param setUp statements, such as CREATE VIEW, that run once before it and are not timed
 */
public record Query(String name, List<String> setUp, String sql) {}
