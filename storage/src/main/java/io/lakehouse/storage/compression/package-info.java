/** Block compression: native libraries where they load, and pure Java elsewhere. */
@NullMarked
package io.lakehouse.storage.compression;

import org.jspecify.annotations.NullMarked;
