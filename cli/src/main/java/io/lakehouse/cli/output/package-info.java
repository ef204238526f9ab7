/** What the shell prints: results in each format, plans, errors and progress. */
@NullMarked
package io.lakehouse.cli.output;

import org.jspecify.annotations.NullMarked;
