/** Takes, publishes and rolls back the instants of Hudi tables. */
@NullMarked
package io.lakehouse.storage.hudi.commit;

import org.jspecify.annotations.NullMarked;
