/** Copies batches to and from arrow-vector. Not public API. */
@NullMarked
package io.lakehouse.storage.arrow.internal;

import org.jspecify.annotations.NullMarked;
