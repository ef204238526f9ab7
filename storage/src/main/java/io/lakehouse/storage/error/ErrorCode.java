package io.lakehouse.storage.error;

/** The class of a failure. The JDBC driver turns each into an SQLState. */
public enum ErrorCode {
    /** The text is not SQL that we parse. */
    SYNTAX,
    /** The statement parses but means nothing: wrong types, ambiguous names, a bad definition. */
    INVALID_STATEMENT,
    SCHEMA_NOT_FOUND,
    TABLE_NOT_FOUND,
    COLUMN_NOT_FOUND,
    FUNCTION_NOT_FOUND,
    /** No such snapshot, tag, branch or point in time. */
    VERSION_NOT_FOUND,
    ALREADY_EXISTS,
    /** A connection option, setting or table property is unknown or has a bad value. */
    INVALID_OPTION,
    /** Valid, but not something that we can do exactly. */
    UNSUPPORTED,

    /** A function or statement was given a value outside its domain. */
    INVALID_ARGUMENT,
    INVALID_CAST,
    NUMERIC_OVERFLOW,
    DIVISION_BY_ZERO,
    /** More rows than the place allows: a scalar subquery, or the source rows of a MERGE. */
    CARDINALITY_VIOLATION,
    NOT_NULL_VIOLATION,
    CONSTRAINT_VIOLATION,

    /** The connection, table or snapshot cannot be written. */
    READ_ONLY,
    /** A service does not accept the key, token or password. */
    UNAUTHENTICATED,
    ACCESS_DENIED,
    /** The statement is not allowed in the transaction's present state. */
    TRANSACTION_STATE,
    /** Another commit won and overlaps this one. Nothing was committed, so trying again is safe. */
    COMMIT_CONFLICT,
    /** The commit may or may not have happened. Nothing may be deleted or run again. */
    COMMIT_UNKNOWN,

    FILE_NOT_FOUND,
    /** A file does not follow its format. */
    CORRUPT_DATA,
    IO,
    /** A service cannot be connected to, or does not answer. */
    UNREACHABLE,
    OUT_OF_MEMORY,
    /** A documented limit on size or nesting was passed. */
    LIMIT_EXCEEDED,
    CANCELLED,
    TIMED_OUT,
    /** A fault in Lakehouse itself. */
    INTERNAL;

    /** Whether the way to the data failed, so that the failure tells nothing of the table or statement itself. */
    public boolean isOutage() {
        return this == IO || this == UNREACHABLE || this == UNAUTHENTICATED;
    }
}
