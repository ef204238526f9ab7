package io.lakehouse.storage.bytes;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Objects;
import java.util.function.Supplier;

/** The errors of a reader that meets bytes which break their format. */
public final class Damage {
    private Damage() {}

    /** An error that the file's reader completes by {@link #locate}. */
    public static LakehouseException of(String what) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, "the file is damaged: " + what);
    }

    /** For a library that rejected the bytes. */
    public static LakehouseException of(String what, Throwable cause) {
        String reason =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return new LakehouseException(
                ErrorCode.CORRUPT_DATA, "the file is damaged: " + what + " (" + reason + ")", cause);
    }

    public static void check(boolean intact, String what) {
        if (!intact) {
            throw of(what);
        }
    }

    /** The failure with the file's name before it, unless it names the file already. */
    public static LakehouseException locate(LakehouseException failure, String location) {
        return failure.getMessage().contains(location) ? failure : failure.at("Cannot read " + location);
    }

    public static LakehouseException locate(LakehouseException failure, String location, String column) {
        return failure.getMessage().contains(location)
                ? failure
                : failure.at("Cannot read column " + column + " of " + location);
    }

    /** Runs the action, and names the file in its failure. */
    public static <T> T locating(String location, Supplier<T> action) {
        try {
            return action.get();
        } catch (LakehouseException e) {
            throw locate(e, location);
        }
    }
}
