/** Rows as byte strings, for hashing and sorting on several columns at once. */
@NullMarked
package io.lakehouse.storage.key;

import org.jspecify.annotations.NullMarked;
