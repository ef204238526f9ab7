/** Reading files over a network: few, large and early requests, and a cache of their bytes. */
@NullMarked
package io.lakehouse.storage.remote;

import org.jspecify.annotations.NullMarked;
