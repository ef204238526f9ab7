/** New data files, deletion vectors and the commits that publish them. */
@NullMarked
package io.lakehouse.storage.delta.write;

import org.jspecify.annotations.NullMarked;
