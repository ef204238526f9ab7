/** Makes new snapshots: their manifests, their manifest list and their summary. */
@NullMarked
package io.lakehouse.storage.iceberg.produce;

import org.jspecify.annotations.NullMarked;
