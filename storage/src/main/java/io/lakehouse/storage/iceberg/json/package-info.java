/** Strict reading and writing of the JSON in Iceberg's metadata. */
@NullMarked
package io.lakehouse.storage.iceberg.json;

import org.jspecify.annotations.NullMarked;
