/** A table's metadata file: its contents, its JSON form, and the updates that lead from one to the next. */
@NullMarked
package io.lakehouse.storage.iceberg.metadata;

import org.jspecify.annotations.NullMarked;
