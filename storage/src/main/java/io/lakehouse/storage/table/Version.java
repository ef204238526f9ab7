package io.lakehouse.storage.table;

import java.time.Instant;

/** A way to name one version of a table. */
public sealed interface Version {
    /** A snapshot id, a version number or an instant of a timeline. */
    record Id(long id) implements Version {}

    /** A tag or a branch, or an id written as text. */
    record Named(String name) implements Version {}

    /** The version that was current at a time. */
    record AsOf(Instant time) implements Version {}
}
