/** The one commit loop. */
@NullMarked
package io.lakehouse.storage.commit;

import org.jspecify.annotations.NullMarked;
