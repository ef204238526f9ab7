/** Sorts rows on their way into data files, within a memory budget. */
@NullMarked
package io.lakehouse.storage.sort;

import org.jspecify.annotations.NullMarked;
