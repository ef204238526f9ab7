/** Chooses the object store for a location. */
@NullMarked
package io.lakehouse.storage.stores;

import org.jspecify.annotations.NullMarked;
