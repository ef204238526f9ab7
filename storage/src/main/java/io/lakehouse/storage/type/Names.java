package io.lakehouse.storage.type;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;

/** How a name that a user typed finds a schema, table, column or field. */
public final class Names {
    private Names() {}

    /** The position of the exact match, else of the only match that ignores case, else -1. */
    public static int indexOf(List<String> candidates, String name) {
        int found = candidates.indexOf(name);
        if (found >= 0) {
            return found;
        }
        for (int i = 0; i < candidates.size(); i++) {
            if (!candidates.get(i).equalsIgnoreCase(name)) {
                continue;
            }
            if (found >= 0) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT,
                        "The name '" + name + "' is ambiguous: write '" + candidates.get(found) + "' or '"
                                + candidates.get(i) + "'");
            }
            found = i;
        }
        return found;
    }
}
