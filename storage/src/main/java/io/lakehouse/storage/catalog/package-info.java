/** Catalogs, which give names to tables and views. */
@NullMarked
package io.lakehouse.storage.catalog;

import org.jspecify.annotations.NullMarked;
