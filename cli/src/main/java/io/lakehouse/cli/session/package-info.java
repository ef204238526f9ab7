/** Runs statements and the shell's own commands on a connection. */
@NullMarked
package io.lakehouse.cli.session;

import org.jspecify.annotations.NullMarked;
