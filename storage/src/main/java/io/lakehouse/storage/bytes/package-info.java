/** Checked reading and growable writing of the bytes that data files are made of. */
@NullMarked
package io.lakehouse.storage.bytes;

import org.jspecify.annotations.NullMarked;
