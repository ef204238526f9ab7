/** The one exception that every layer throws, and its codes. */
@NullMarked
package io.lakehouse.storage.error;

import org.jspecify.annotations.NullMarked;
