/** The name and version that the driver reports and that written files carry. */
@NullMarked
package io.lakehouse.storage.product;

import org.jspecify.annotations.NullMarked;
