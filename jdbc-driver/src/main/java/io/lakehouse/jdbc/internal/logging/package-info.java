/** Keeps SLF4J silent by default, and joins the single jar's copy of it to the application's. */
@NullMarked
package io.lakehouse.jdbc.internal.logging;

import org.jspecify.annotations.NullMarked;
