/** What deleting rows costs, both to write and to read afterwards. */
@NullMarked
package io.lakehouse.benchmarks.deletes;

import org.jspecify.annotations.NullMarked;
