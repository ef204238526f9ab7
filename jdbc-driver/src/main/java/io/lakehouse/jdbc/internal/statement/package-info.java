/** Statements, prepared statements and their parameters. */
@NullMarked
package io.lakehouse.jdbc.internal.statement;

import org.jspecify.annotations.NullMarked;
