/** What every benchmark needs: peers, a stopwatch, comparable answers and reports. */
@NullMarked
package io.lakehouse.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
