/** Opens and creates data files by the name of their format. */
@NullMarked
package io.lakehouse.storage.file.formats;

import org.jspecify.annotations.NullMarked;
