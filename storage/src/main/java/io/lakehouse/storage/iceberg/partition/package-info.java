/** Partition specs and sort orders, and what a partition proves about its rows. */
@NullMarked
package io.lakehouse.storage.iceberg.partition;

import org.jspecify.annotations.NullMarked;
