/** CREATE, ALTER and RESTORE as changes of a table's protocol and metadata. */
@NullMarked
package io.lakehouse.storage.delta.evolve;

import org.jspecify.annotations.NullMarked;
