/** Reads and writes JSON files: one value after another, or one array of them. */
@NullMarked
package io.lakehouse.storage.plain.json;

import org.jspecify.annotations.NullMarked;
