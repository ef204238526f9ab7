/** What the change feed needs of a Delta table. */
@NullMarked
package io.lakehouse.storage.delta.changes;

import org.jspecify.annotations.NullMarked;
