/** Result sets over batches, and the Java objects that they hand out. */
@NullMarked
package io.lakehouse.jdbc.internal.result;

import org.jspecify.annotations.NullMarked;
