package io.lakehouse.storage.write;

/** Which concurrent commits make a transaction fail. */
public enum Isolation {
    /** Those that change files which it changes too. */
    SNAPSHOT,
    /** Also those that change anything that it might have read. */
    SERIALIZABLE
}
