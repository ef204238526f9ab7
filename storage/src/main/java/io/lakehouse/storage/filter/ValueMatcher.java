package io.lakehouse.storage.filter;

import io.lakehouse.storage.vector.Vector;

/** A test on the values of flat vectors of one layout. Immutable. */
interface ValueMatcher {
    /** As {@link FilterKernel#select}, but whether a null row passes is arbitrary. */
    int select(Vector flat, int[] rows, int count, int[] selected);
}
