package io.lakehouse.storage.io;

import java.util.Map;

/** The storage properties, credentials above all, that a catalog hands out with a table. Thread-safe. */
public interface VendedAccess {
    /** Under Iceberg's names. They win over the connection's own. Asked for every request, so it must be quick. */
    Map<String, String> properties(String location);

    /** Fetches fresh properties, because the credentials have expired or soon will. */
    void renew();
}
