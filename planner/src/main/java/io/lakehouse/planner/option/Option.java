package io.lakehouse.planner.option;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;

/**
 * The definition of one option. {@link Options} holds them all.
 *
 * @param defaultText the value when none is given, as a user would write it; empty where the description tells
 */
public record Option<T>(String name, Scope scope, OptionType<T> type, String defaultText, String description) {
    /** Where an option can be given. */
    public enum Scope {
        /** In the URL or the connection's properties only, so that SQL cannot undo it. */
        CONNECTION,
        /** There, or by {@code SET}. */
        SESSION
    }

    /** The only values that the option takes; empty if they cannot be listed. */
    public List<String> choices() {
        return type.choices();
    }

    public boolean isSecret() {
        return type.isSecret();
    }

    T parse(String text) {
        try {
            return type.parser().apply(text);
        } catch (IllegalArgumentException e) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "Option '" + name + "' cannot be '" + text + "': expected " + type.expectation(),
                    e);
        }
    }
}
