/** What a user asks of a plain file: options, and the table that it is copied into. */
@NullMarked
package io.lakehouse.storage.plain.option;

import org.jspecify.annotations.NullMarked;
