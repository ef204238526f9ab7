/** Where a table's files are, as opposed to where its metadata says they are. */
@NullMarked
package io.lakehouse.storage.iceberg.location;

import org.jspecify.annotations.NullMarked;
