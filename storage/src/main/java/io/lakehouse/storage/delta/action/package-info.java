/** The actions of a Delta log. Each keeps its JSON, so that members we do not know survive. */
@NullMarked
package io.lakehouse.storage.delta.action;

import org.jspecify.annotations.NullMarked;
