/** The prompt, on JLine. Nothing here is loaded unless the shell talks to a terminal. */
@NullMarked
package io.lakehouse.cli.editor;

import org.jspecify.annotations.NullMarked;
