/** Hashes, and encodings of bytes as text. */
@NullMarked
package io.lakehouse.execution.function.binary;

import org.jspecify.annotations.NullMarked;
