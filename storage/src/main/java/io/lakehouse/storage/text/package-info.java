/** The text form of every type, written and read. */
@NullMarked
package io.lakehouse.storage.text;

import org.jspecify.annotations.NullMarked;
