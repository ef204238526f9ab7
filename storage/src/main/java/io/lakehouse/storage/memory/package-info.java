/** The seam through which buffers are charged to a memory budget. */
@NullMarked
package io.lakehouse.storage.memory;

import org.jspecify.annotations.NullMarked;
