/** The seam between tables and their data files, whatever the file format. */
@NullMarked
package io.lakehouse.storage.file;

import org.jspecify.annotations.NullMarked;
