/** Finds record keys in base files, by the ranges and Bloom filters in their footers. */
@NullMarked
package io.lakehouse.storage.hudi.key;

import org.jspecify.annotations.NullMarked;
