/** The change feed: the rows that each version of a table inserted, deleted and updated, in any format. */
@NullMarked
package io.lakehouse.storage.changes;

import org.jspecify.annotations.NullMarked;
