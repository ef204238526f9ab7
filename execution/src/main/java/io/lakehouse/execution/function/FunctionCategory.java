package io.lakehouse.execution.function;

/** A function's section of the reference page, which also decides its list in JDBC's metadata. */
public enum FunctionCategory {
    OPERATOR("Operators"),
    CONDITIONAL("Conditional"),
    MATH("Mathematics"),
    BITWISE("Bitwise"),
    STRING("Strings"),
    REGULAR_EXPRESSION("Regular expressions"),
    URL("URLs"),
    DATE_TIME("Dates and times"),
    ARRAY("Arrays"),
    MAP("Maps and rows"),
    LAMBDA("Lambdas"),
    JSON("JSON"),
    VARIANT("Variants"),
    BINARY("Hashes and encodings"),
    SYSTEM("System"),
    AGGREGATE("Aggregates"),
    WINDOW("Window functions");

    private final String title;

    FunctionCategory(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
