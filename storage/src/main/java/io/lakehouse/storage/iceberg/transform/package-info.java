/** The transforms that derive partition and sort values from columns. */
@NullMarked
package io.lakehouse.storage.iceberg.transform;

import org.jspecify.annotations.NullMarked;
