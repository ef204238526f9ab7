/** A client of Iceberg's REST catalog protocol. */
@NullMarked
package io.lakehouse.storage.iceberg.rest;

import org.jspecify.annotations.NullMarked;
