/** Immutable columns in Arrow's layout, held in heap arrays, and the batches made of them. */
@NullMarked
package io.lakehouse.storage.vector;

import org.jspecify.annotations.NullMarked;
