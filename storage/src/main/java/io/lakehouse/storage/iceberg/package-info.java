/** Apache Iceberg tables of format versions 1 to 3, and Iceberg views. */
@NullMarked
package io.lakehouse.storage.iceberg;

import org.jspecify.annotations.NullMarked;
