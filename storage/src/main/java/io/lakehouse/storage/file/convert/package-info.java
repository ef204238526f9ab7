/** Turns stored values into the types that a table wants, for every file format. */
@NullMarked
package io.lakehouse.storage.file.convert;

import org.jspecify.annotations.NullMarked;
