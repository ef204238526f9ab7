/** The blocks of Hudi's log files. */
@NullMarked
package io.lakehouse.storage.hudi.log;

import org.jspecify.annotations.NullMarked;
