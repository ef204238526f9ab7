/** OPTIMIZE and VACUUM for every table format. */
@NullMarked
package io.lakehouse.storage.upkeep;

import org.jspecify.annotations.NullMarked;
