/** Where a table's current metadata is found, and the atomic step that replaces it. */
@NullMarked
package io.lakehouse.storage.iceberg.store;

import org.jspecify.annotations.NullMarked;
