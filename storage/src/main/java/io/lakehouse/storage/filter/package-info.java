/** Predicates that storage understands, and what statistics can tell about them. */
@NullMarked
package io.lakehouse.storage.filter;

import org.jspecify.annotations.NullMarked;
