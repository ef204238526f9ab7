package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;

/**
 * Chooses the directories of a catalog's new tables. A table that was dropped or renamed keeps its directory, and
 * {@code VACUUM} of a second table there would take its files for orphans.
 */
public final class NewLocations {
    private NewLocations() {}

    /** The usual directory if it is empty, and otherwise one beside it. */
    public static String vacant(ObjectStore store, String usual, Environment environment) {
        return isVacant(store, usual) ? usual : unique(usual, environment);
    }

    public static String unique(String usual, Environment environment) {
        return usual + "-" + environment.randomUuid().toString().replace("-", "");
    }

    public static boolean isVacant(ObjectStore store, String location) {
        Listing listing = store.list(location);
        return listing.files().isEmpty()
                && listing.directories().stream().allMatch(name -> isVacant(store, Locations.child(location, name)));
    }

    /** Checks a directory that the user chose. */
    public static String requireVacant(ObjectStore store, String location) {
        if (!isVacant(store, requireAbsolute(location))) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "The directory " + location + " already holds files. To register the table that is there, give"
                            + " LOCATION without columns");
        }
        return location;
    }

    /** A catalog's other clients would resolve a relative path differently. */
    public static String requireAbsolute(String location) {
        if (!location.startsWith("/") && !location.matches("[A-Za-z][A-Za-z0-9+.-]*:/.*")) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT, "A table's location must be absolute, and '" + location + "' is not");
        }
        return location;
    }
}
