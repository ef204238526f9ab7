package io.lakehouse.planner.option;

/** Where queries and changes of rows run. */
public enum Engine {
    EMBEDDED,
    SPARK
}
