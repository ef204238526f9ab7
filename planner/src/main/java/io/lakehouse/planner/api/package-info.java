/** What a client of the SQL engine sees: sessions, commands and their results. */
@NullMarked
package io.lakehouse.planner.api;

import org.jspecify.annotations.NullMarked;
