/** The part of Avro that manifests need, read without an object for each value. */
@NullMarked
package io.lakehouse.storage.iceberg.avro;

import org.jspecify.annotations.NullMarked;
