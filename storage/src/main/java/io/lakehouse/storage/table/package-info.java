/** Tables and their formats: definitions, history and changes. */
@NullMarked
package io.lakehouse.storage.table;

import org.jspecify.annotations.NullMarked;
