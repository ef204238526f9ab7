/** A version of a Hudi table as a snapshot that the scan can read. */
@NullMarked
package io.lakehouse.storage.hudi.scan;

import org.jspecify.annotations.NullMarked;
