/** Hash tables that give each distinct key a dense number. */
@NullMarked
package io.lakehouse.execution.group;

import org.jspecify.annotations.NullMarked;
