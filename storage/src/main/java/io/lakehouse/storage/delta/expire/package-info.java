/** What VACUUM may delete. */
@NullMarked
package io.lakehouse.storage.delta.expire;

import org.jspecify.annotations.NullMarked;
