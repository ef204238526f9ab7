/** Finds the schemas, tables, views and files that names in SQL mean, and describes them. */
@NullMarked
package io.lakehouse.planner.catalog;

import org.jspecify.annotations.NullMarked;
