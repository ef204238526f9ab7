/** Hudi tables behind the format-neutral model. */
@NullMarked
package io.lakehouse.storage.hudi;

import org.jspecify.annotations.NullMarked;
