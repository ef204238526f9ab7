/** A Delta table's columns and the text forms of their types and values. */
@NullMarked
package io.lakehouse.storage.delta.schema;

import org.jspecify.annotations.NullMarked;
