/** Iceberg's schemas and types, and its two serialized forms of single values. */
@NullMarked
package io.lakehouse.storage.iceberg.schema;

import org.jspecify.annotations.NullMarked;
