/** Snapshots, and the planning of scans over them. */
@NullMarked
package io.lakehouse.storage.iceberg.scan;

import org.jspecify.annotations.NullMarked;
