/** What all parts of the driver share: errors, unwrapping and the product's version. */
@NullMarked
package io.lakehouse.jdbc.internal;

import org.jspecify.annotations.NullMarked;
