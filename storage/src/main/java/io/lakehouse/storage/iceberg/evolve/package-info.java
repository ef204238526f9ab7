/** CREATE, ALTER and RESTORE, as updates to a table's metadata. */
@NullMarked
package io.lakehouse.storage.iceberg.evolve;

import org.jspecify.annotations.NullMarked;
