/** The expiry of snapshots, and the files that a table still needs. */
@NullMarked
package io.lakehouse.storage.iceberg.expire;

import org.jspecify.annotations.NullMarked;
