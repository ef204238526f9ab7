/** Data files that a new table takes over where they lie, for SHALLOW CLONE and CONVERT TO. */
@NullMarked
package io.lakehouse.storage.adoption;

import org.jspecify.annotations.NullMarked;
