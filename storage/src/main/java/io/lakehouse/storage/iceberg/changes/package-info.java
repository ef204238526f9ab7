/** What the change feed needs of an Iceberg table. */
@NullMarked
package io.lakehouse.storage.iceberg.changes;

import org.jspecify.annotations.NullMarked;
