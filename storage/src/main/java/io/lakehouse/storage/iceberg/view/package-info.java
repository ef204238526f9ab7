/** Views in Iceberg's view format. */
@NullMarked
package io.lakehouse.storage.iceberg.view;

import org.jspecify.annotations.NullMarked;
