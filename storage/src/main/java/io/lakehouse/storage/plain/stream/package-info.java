/** Text files as streams of characters: compression, encodings, and cutting a large file for several threads. */
@NullMarked
package io.lakehouse.storage.plain.stream;

import org.jspecify.annotations.NullMarked;
