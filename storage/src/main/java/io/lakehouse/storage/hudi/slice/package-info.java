/** Which files make up a version of a Hudi table. */
@NullMarked
package io.lakehouse.storage.hudi.slice;

import org.jspecify.annotations.NullMarked;
