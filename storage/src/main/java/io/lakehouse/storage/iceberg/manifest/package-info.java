/** Manifest lists and manifests: the tree of Avro files that lists a snapshot's data and delete files. */
@NullMarked
package io.lakehouse.storage.iceberg.manifest;

import org.jspecify.annotations.NullMarked;
