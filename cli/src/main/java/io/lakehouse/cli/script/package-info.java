/** SQL as text: decoding a script, and cutting it into tokens and statements. */
@NullMarked
package io.lakehouse.cli.script;

import org.jspecify.annotations.NullMarked;
