/** The AWS Glue Data Catalog: Iceberg tables by their metadata file, and other formats by their directory. */
@NullMarked
package io.lakehouse.storage.iceberg.glue;

import org.jspecify.annotations.NullMarked;
