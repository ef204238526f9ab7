/** What a Hudi table declares of itself: its settings, columns, record keys and partition paths. */
@NullMarked
package io.lakehouse.storage.hudi.config;

import org.jspecify.annotations.NullMarked;
