/** Requests to a catalog's HTTP service: retries, what a lost reply means, and signatures. */
@NullMarked
package io.lakehouse.storage.http;

import org.jspecify.annotations.NullMarked;
