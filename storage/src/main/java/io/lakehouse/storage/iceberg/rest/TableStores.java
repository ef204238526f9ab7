package io.lakehouse.storage.iceberg.rest;

import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.VendedAccess;

/** Gives a REST catalog's tables their way to their files. */
@FunctionalInterface
public interface TableStores {
    /** The store for the table in a directory, with what the server has granted for it. */
    ObjectStore of(String location, VendedAccess access);
}
