/** Sets of row positions, and the encoding that deletion vectors share. */
@NullMarked
package io.lakehouse.storage.bitmap;

import org.jspecify.annotations.NullMarked;
