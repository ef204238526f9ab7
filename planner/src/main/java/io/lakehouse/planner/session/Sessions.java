package io.lakehouse.planner.session;

import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** The way into the SQL engine. */
public final class Sessions {
    private Sessions() {}

    /**
     * Opens a session. Nothing is written until a statement writes.
     *
     * @param location the part of a URL between {@code jdbc:lakehouse:} and the {@code ?}, as the user wrote it
     */
    public static Session open(String location, Settings settings) {
        if (location.isBlank()) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, "The URL names no warehouse");
        }
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "No catalog can open '" + location + "'");
    }
}
