/** Single values as people write them in text files: what type a column has, and what each of its cells means. */
@NullMarked
package io.lakehouse.storage.plain.cell;

import org.jspecify.annotations.NullMarked;
