/** What an optional module implements to run statements on a cluster. Not public API. */
@NullMarked
package io.lakehouse.planner.remote;

import org.jspecify.annotations.NullMarked;
