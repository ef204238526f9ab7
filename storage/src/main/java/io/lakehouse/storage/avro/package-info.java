/** Reads Avro container files as data files. */
@NullMarked
package io.lakehouse.storage.avro;

import org.jspecify.annotations.NullMarked;
