/** Parquet's schema, and its mapping to and from our types. */
@NullMarked
package io.lakehouse.storage.parquet.schema;

import org.jspecify.annotations.NullMarked;
