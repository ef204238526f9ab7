/** ORC's compressed streams, and the run-length encodings inside them. */
@NullMarked
package io.lakehouse.storage.orc.stream;

import org.jspecify.annotations.NullMarked;
