/** What the shared write session needs of Iceberg: where rows go, and how its changes become a snapshot. */
@NullMarked
package io.lakehouse.storage.iceberg.write;

import org.jspecify.annotations.NullMarked;
