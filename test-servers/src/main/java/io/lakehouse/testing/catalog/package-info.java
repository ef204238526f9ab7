/** Catalog services on the loopback address, with the checks and failures of real ones. */
@NullMarked
package io.lakehouse.testing.catalog;

import org.jspecify.annotations.NullMarked;
