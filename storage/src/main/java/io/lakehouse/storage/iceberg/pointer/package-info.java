/** Iceberg tables and views in a catalog that stores only where each one's current metadata file is. */
@NullMarked
package io.lakehouse.storage.iceberg.pointer;

import org.jspecify.annotations.NullMarked;
