/** What the change feed needs of a Hudi table. */
@NullMarked
package io.lakehouse.storage.hudi.changes;

import org.jspecify.annotations.NullMarked;
