/** Opens the catalog that a location names, with every table format. */
@NullMarked
package io.lakehouse.storage.warehouse;

import org.jspecify.annotations.NullMarked;
