/** What long-running storage work borrows from its caller: threads, memory and disk. */
@NullMarked
package io.lakehouse.storage.work;

import org.jspecify.annotations.NullMarked;
