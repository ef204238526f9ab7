package io.lakehouse.spark.connect;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.sparkproject.io.grpc.Status;
import org.sparkproject.io.grpc.StatusRuntimeException;

/** Gives the failures that Spark reports the codes that the embedded engine would. */
final class Failures {
    private static final int MAX_MESSAGE_LENGTH = 1000;

    /** By the start of an error class of Spark's, or of a code that a statement of ours raised. The first applies. */
    private static final List<Map.Entry<String, ErrorCode>> MARKS = List.of(
            Map.entry("[NUMERIC_OVERFLOW]", ErrorCode.NUMERIC_OVERFLOW),
            Map.entry("[UNSUPPORTED", ErrorCode.UNSUPPORTED),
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

    private Failures() {}

    static LakehouseException of(StatusRuntimeException failure, Address address) {
        Status status = failure.getStatus();
        String message = firstLine(status);
        return switch (status.getCode()) {
            case UNAVAILABLE ->
                new LakehouseException(
                        ErrorCode.UNREACHABLE, "Cannot reach Spark at " + address + ": " + message, failure);
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                new LakehouseException(
                        ErrorCode.ACCESS_DENIED, "Spark at " + address + " refused access: " + message, failure);
            default -> new LakehouseException(codeOf(message), "Spark: " + message, failure);
        };
    }

    private static ErrorCode codeOf(String message) {
        if (CONFLICT.matcher(message).lookingAt()) {
            return ErrorCode.COMMIT_CONFLICT;
        }
        // Only at the start, since the rest may quote the user's data.
        String start = message.replaceFirst("^\\[USER_RAISED_EXCEPTION] ", "");
        return MARKS.stream()
                .filter(mark -> start.startsWith(mark.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(ErrorCode.IO);
    }

    private static String firstLine(Status status) {
        String text = status.getDescription() == null ? status.getCode().name() : status.getDescription();
        String line = text.strip().lines().findFirst().orElse("");
        return line.substring(0, Math.min(line.length(), MAX_MESSAGE_LENGTH));
    }
}
