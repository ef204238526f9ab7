package io.lakehouse.storage.type;

/** A type without its parameters. Each constant says what a value is, and the class that it is boxed in. */
public enum TypeKind {
    /** The type of an untyped NULL, and Iceberg's {@code unknown}. Every value is null. */
    NULL("NULL", Layout.BOOLEAN),
    /** {@code Boolean}. */
    BOOLEAN("BOOLEAN", Layout.BOOLEAN),
    /** {@code Integer}. */
    TINYINT("TINYINT", Layout.INT),
    /** {@code Integer}. */
    SMALLINT("SMALLINT", Layout.INT),
    /** {@code Integer}. */
    INTEGER("INTEGER", Layout.INT),
    /** {@code Long}. */
    BIGINT("BIGINT", Layout.LONG),
    /** {@code Double}, always exactly some {@code float}. */
    REAL("REAL", Layout.DOUBLE),
    /** {@code Double}. */
    DOUBLE("DOUBLE", Layout.DOUBLE),
    /** {@code BigDecimal} at the type's scale. Vectors hold the unscaled value. */
    DECIMAL("DECIMAL", Layout.LONG),
    /** {@code String}. Vectors hold UTF-8. */
    VARCHAR("VARCHAR", Layout.BYTES),
    /** {@link Bytes}. */
    VARBINARY("VARBINARY", Layout.BYTES),
    /** {@link Bytes}: sixteen, big-endian. */
    UUID("UUID", Layout.BYTES),
    /** {@link Bytes}: the metadata of Parquet's variant encoding, directly followed by its value. */
    VARIANT("VARIANT", Layout.BYTES),
    /** {@code Integer}: days since 1970-01-01. */
    DATE("DATE", Layout.INT),
    /** {@code Long}: microseconds since midnight. */
    TIME("TIME", Layout.LONG),
    /** {@code Long}: microseconds since 1970-01-01 00:00 on a wall clock with no zone. */
    TIMESTAMP("TIMESTAMP", Layout.LONG),
    /** {@code Long}: as {@link #TIMESTAMP}, in nanoseconds. */
    TIMESTAMP_NANOS("TIMESTAMP(9)", Layout.LONG),
    /** {@code Long}: an instant, in microseconds since 1970-01-01 00:00 UTC. */
    TIMESTAMP_TZ("TIMESTAMP WITH TIME ZONE", Layout.LONG),
    /** {@code Long}: as {@link #TIMESTAMP_TZ}, in nanoseconds. */
    TIMESTAMP_TZ_NANOS("TIMESTAMP(9) WITH TIME ZONE", Layout.LONG),
    /** {@code Integer}: months. */
    INTERVAL_YEAR_MONTH("INTERVAL YEAR TO MONTH", Layout.INT),
    /** {@code Long}: microseconds. */
    INTERVAL_DAY_TIME("INTERVAL DAY TO SECOND", Layout.LONG),
    /** {@code List} of the elements. */
    ARRAY("ARRAY", Layout.LIST),
    /** {@code List} of the entries, each a {@code List} of a key and a value. */
    MAP("MAP", Layout.LIST),
    /** {@code List} of the fields' values. */
    STRUCT("ROW", Layout.STRUCT);

    private final String sqlName;
    private final Layout layout;

    TypeKind(String sqlName, Layout layout) {
        this.sqlName = sqlName;
        this.layout = layout;
    }

    public String sqlName() {
        return sqlName;
    }

    Layout layout() {
        return layout;
    }

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isFloatingPoint() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumeric() {
        return isInteger() || isFloatingPoint() || this == DECIMAL;
    }

    public boolean isTimestamp() {
        return this == TIMESTAMP || isZoned() || isNanosecond();
    }

    public boolean isZoned() {
        return this == TIMESTAMP_TZ || this == TIMESTAMP_TZ_NANOS;
    }

    public boolean isNanosecond() {
        return this == TIMESTAMP_NANOS || this == TIMESTAMP_TZ_NANOS;
    }

    public boolean isInterval() {
        return this == INTERVAL_YEAR_MONTH || this == INTERVAL_DAY_TIME;
    }

    public boolean isNested() {
        return this == ARRAY || this == MAP || this == STRUCT;
    }
}
