package io.lakehouse.benchmarks.suite;

import java.io.IOException;
import java.util.List;

/** Generated tables and the queries on them. */
public interface Suite {
    String name();

    List<GeneratedTable> tables(double scaleFactor);

    List<Query> queries() throws IOException;
}
