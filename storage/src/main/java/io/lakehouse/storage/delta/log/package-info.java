/** The log directory: replay, checkpoints, commit times and clean-up. */
@NullMarked
package io.lakehouse.storage.delta.log;

import org.jspecify.annotations.NullMarked;
