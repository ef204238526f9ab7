/** What DatabaseMetaData tells of the dialect and of a warehouse. */
@NullMarked
package io.lakehouse.jdbc.internal.metadata;

import org.jspecify.annotations.NullMarked;
