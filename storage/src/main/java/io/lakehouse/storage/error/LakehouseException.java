package io.lakehouse.storage.error;

import org.jspecify.annotations.Nullable;

/** A failure that reaches the user. Its message names the cause and the place: a table, file, column or line. */
public final class LakehouseException extends RuntimeException {
    private final ErrorCode code;

    public LakehouseException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public LakehouseException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    /** The same failure, with the place where it happened put before the message. */
    public LakehouseException at(String place) {
        return new LakehouseException(code, place + ": " + getMessage(), this);
    }
}
