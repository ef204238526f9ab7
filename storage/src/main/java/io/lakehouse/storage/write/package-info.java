/** Write sessions, and the parts from which table formats compose them. */
@NullMarked
package io.lakehouse.storage.write;

import org.jspecify.annotations.NullMarked;
