/** VARIANT values in Parquet's variant encoding: reading, building, and parsing from JSON. */
@NullMarked
package io.lakehouse.storage.variant;

import org.jspecify.annotations.NullMarked;
