/** Data files that belong to no table, read as one relation. */
@NullMarked
package io.lakehouse.storage.plain;

import org.jspecify.annotations.NullMarked;
