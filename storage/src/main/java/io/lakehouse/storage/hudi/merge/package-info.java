/** Merges the logs of a file slice with its base file, by record key. */
@NullMarked
package io.lakehouse.storage.hudi.merge;

import org.jspecify.annotations.NullMarked;
