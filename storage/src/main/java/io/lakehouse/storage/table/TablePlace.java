package io.lakehouse.storage.table;

import io.lakehouse.storage.io.ObjectStore;

/**
 * Where a table or view lives.
 *
 * @param name what messages call it, such as {@code main.sales}
 * @param location its directory, without a trailing slash
 */
public record TablePlace(String name, ObjectStore store, String location) {}
