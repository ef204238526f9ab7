/** The instants of a Hudi table, active and archived, and what its commits record. */
@NullMarked
package io.lakehouse.storage.hudi.timeline;

import org.jspecify.annotations.NullMarked;
