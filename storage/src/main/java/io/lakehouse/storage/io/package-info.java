/** Object stores: the only way that table files are read, written, listed and deleted. */
@NullMarked
package io.lakehouse.storage.io;

import org.jspecify.annotations.NullMarked;
