/** Changes the rows of Hudi tables, by record key. */
@NullMarked
package io.lakehouse.storage.hudi.write;

import org.jspecify.annotations.NullMarked;
