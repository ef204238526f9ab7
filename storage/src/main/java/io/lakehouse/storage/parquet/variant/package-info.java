/** Variants as Parquet stores them: split into metadata and value, and perhaps shredded. */
@NullMarked
package io.lakehouse.storage.parquet.variant;

import org.jspecify.annotations.NullMarked;
