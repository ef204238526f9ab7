package io.lakehouse.spark.connect;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sparkproject.io.grpc.Status;
import org.sparkproject.io.grpc.StatusRuntimeException;

/** Gives the failures that Spark reports the codes that the embedded engine would. */
final class Failures {
    private static final int MAX_MESSAGE_LENGTH = 1000;

    /** By the start of an error class of Spark's, or of a code that a statement of ours raised. The first applies. */
    private static final List<Map.Entry<String, ErrorCode>> MARKS = List.of(
            Map.entry("[NUMERIC_OVERFLOW]", ErrorCode.NUMERIC_OVERFLOW),
            Map.entry("[INVALID_CAST]", ErrorCode.INVALID_CAST),
            Map.entry("[INVALID_ARGUMENT]", ErrorCode.INVALID_ARGUMENT),
            Map.entry("[INVALID_OPTION]", ErrorCode.INVALID_OPTION),
            Map.entry("[UNSUPPORTED", ErrorCode.UNSUPPORTED),
            Map.entry("[DATATYPE_MISMATCH", ErrorCode.UNSUPPORTED),
            Map.entry("[PARSE_SYNTAX_ERROR]", ErrorCode.UNSUPPORTED),
            Map.entry("[UNRESOLVED_ROUTINE]", ErrorCode.UNSUPPORTED),
            Map.entry("[DIVIDE_BY_ZERO]", ErrorCode.DIVISION_BY_ZERO),
            Map.entry("[REMAINDER_BY_ZERO]", ErrorCode.DIVISION_BY_ZERO),
            Map.entry("[ARITHMETIC_OVERFLOW]", ErrorCode.NUMERIC_OVERFLOW),
            Map.entry("[BINARY_ARITHMETIC_OVERFLOW]", ErrorCode.NUMERIC_OVERFLOW),
            Map.entry("[NUMERIC_VALUE_OUT_OF_RANGE", ErrorCode.NUMERIC_OVERFLOW),
            Map.entry("[CAST_OVERFLOW", ErrorCode.NUMERIC_OVERFLOW),
            Map.entry("[CAST_INVALID_INPUT]", ErrorCode.INVALID_CAST),
            Map.entry("[MERGE_CARDINALITY_VIOLATION]", ErrorCode.CARDINALITY_VIOLATION),
            Map.entry("[DELTA_MULTIPLE_SOURCE_ROW_MATCHING", ErrorCode.CARDINALITY_VIOLATION),
            Map.entry("[SCALAR_SUBQUERY_TOO_MANY_ROWS]", ErrorCode.CARDINALITY_VIOLATION),
            Map.entry("[NOT_NULL_ASSERT_VIOLATION]", ErrorCode.NOT_NULL_VIOLATION),
            Map.entry("[DELTA_NOT_NULL_CONSTRAINT", ErrorCode.NOT_NULL_VIOLATION),
            Map.entry("[DELTA_VIOLATE_CONSTRAINT", ErrorCode.CONSTRAINT_VIOLATION),
            Map.entry("[DELTA_UNSUPPORTED", ErrorCode.UNSUPPORTED),
            Map.entry("[DELTA_CONCURRENT_", ErrorCode.COMMIT_CONFLICT),
            Map.entry("[TABLE_OR_VIEW_NOT_FOUND]", ErrorCode.TABLE_NOT_FOUND));

    /** How Iceberg's messages start when a commit has certainly lost to another. */
    private static final Pattern CONFLICT =
            Pattern.compile("Found (new )?conflicting |Missing required files to delete");

    /** Spark looks for a name whose first part is no catalog in its default one. */
    private static final String NO_SUCH_CATALOG = "[REQUIRES_SINGLE_PART_NAMESPACE]";

    private static final String UNREADABLE_SOURCE = "Table does not support reads: delta.";

    /** An error that a statement of ours raised, with its code and its message. */
    private static final Pattern RAISED =
            Pattern.compile("\\[USER_RAISED_EXCEPTION] (\\[\\w+]) (.*?)( SQLSTATE: P0001)?");

    private Failures() {}

    /** The result has no cause, since a server may quote the token in it. */
    static LakehouseException of(StatusRuntimeException failure, Address address) {
        Status status = failure.getStatus();
        String message = firstLine(address.withoutToken(describe(status)));
        if (message.startsWith(NO_SUCH_CATALOG)) {
            return new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "Spark at " + address + " has no catalog of the name in spark.catalog: " + message);
        }
        if (message.startsWith(UNREADABLE_SOURCE)) {
            return new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Spark cannot read a Delta table in this change of a copy-on-write Iceberg table. RESET engine");
        }
        return switch (status.getCode()) {
            case UNAVAILABLE, DEADLINE_EXCEEDED ->
                new LakehouseException(ErrorCode.UNREACHABLE, "Cannot reach Spark at " + address + ": " + message);
            case UNAUTHENTICATED ->
                new LakehouseException(
                        ErrorCode.UNAUTHENTICATED,
                        "Spark at " + address + " needs a valid token in spark.remote: " + message);
            case PERMISSION_DENIED ->
                new LakehouseException(ErrorCode.ACCESS_DENIED, "Spark at " + address + " refused access: " + message);
            default -> reported(message);
        };
    }

    /** gRPC describes most troubles with a connection only as "io exception". */
    private static String describe(Status status) {
        String text = status.getDescription() == null
                ? status.getCode() + ", with no message; see its log"
                : status.getDescription();
        for (Throwable cause = status.getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return "its certificate is not trusted: " + cause.getMessage();
            }
            if (cause.getCause() == null && cause.getMessage() != null) {
                return cause.getMessage();
            }
        }
        return text;
    }

    private static LakehouseException reported(String message) {
        Matcher raised = RAISED.matcher(message);
        if (!raised.matches()) {
            return new LakehouseException(codeOf(message), "Spark: " + message);
        }
        return new LakehouseException(codeOf(raised.group(1)), "Spark: " + raised.group(2));
    }

    private static ErrorCode codeOf(String message) {
        if (CONFLICT.matcher(message).lookingAt()) {
            return ErrorCode.COMMIT_CONFLICT;
        }
        // Only at the start, since the rest may quote the user's data.
        return MARKS.stream()
                .filter(mark -> message.startsWith(mark.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(ErrorCode.IO);
    }

    private static String firstLine(String text) {
        String line = text.strip().lines().findFirst().orElse("");
        return line.substring(0, Math.min(line.length(), MAX_MESSAGE_LENGTH));
    }
}
