/** Delta Lake tables, behind the neutral table model. */
@NullMarked
package io.lakehouse.storage.delta;

import org.jspecify.annotations.NullMarked;
