/** The tables that show a table's own metadata, such as {@code $history} and {@code $files}. */
@NullMarked
package io.lakehouse.storage.iceberg.inspect;

import org.jspecify.annotations.NullMarked;
