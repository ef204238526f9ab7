/** Data types, fields and the boxed form of single values. */
@NullMarked
package io.lakehouse.storage.type;

import org.jspecify.annotations.NullMarked;
