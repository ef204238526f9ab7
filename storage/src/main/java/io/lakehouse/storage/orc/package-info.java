/** Reads ORC files, by the format's definition alone. */
@NullMarked
package io.lakehouse.storage.orc;

import org.jspecify.annotations.NullMarked;
