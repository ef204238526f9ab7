/** Deletion vectors, position delete files and equality delete files, and which of them apply to a data file. */
@NullMarked
package io.lakehouse.storage.iceberg.deletes;

import org.jspecify.annotations.NullMarked;
