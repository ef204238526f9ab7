package io.lakehouse.execution.function;

/** The names under which operators are in the registry. */
public final class OperatorNames {
    public static final String EQUAL = "=";
    public static final String NOT_EQUAL = "<>";
    public static final String LESS = "<";
    public static final String LESS_OR_EQUAL = "<=";
    public static final String GREATER = ">";
    public static final String GREATER_OR_EQUAL = ">=";
    public static final String DISTINCT = "is distinct from";
    public static final String NOT_DISTINCT = "is not distinct from";
    /** With two arguments, or one. */
    public static final String PLUS = "+";
    /** With two arguments, or one. */
    public static final String MINUS = "-";

    public static final String TIMES = "*";
    public static final String DIVIDE = "/";
    public static final String REMAINDER = "%";
    public static final String CONCATENATE = "||";
    /** Text, a pattern, and optionally the escape character. */
    public static final String LIKE = "like";

    public static final String ILIKE = "ilike";
    public static final String SIMILAR_TO = "similar to";
    /** {@code x[i]}, on an array, a map or a variant. */
    public static final String SUBSCRIPT = "element_at";

    public static final String ARRAY = "array";
    /** Keys and values in turn, or an array of each. */
    public static final String MAP = "map";
    /** Makes a row whose fields are named {@code field1} and so on; a cast renames them. */
    public static final String ROW = "row";

    private OperatorNames() {}
}
