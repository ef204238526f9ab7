/** Strict reading and writing of the JSON in table metadata. */
@NullMarked
package io.lakehouse.storage.json;

import org.jspecify.annotations.NullMarked;
