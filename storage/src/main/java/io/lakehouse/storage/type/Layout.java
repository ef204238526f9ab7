package io.lakehouse.storage.type;

/** How the values of a type are held. Each layout has one flat vector class, so kernels are written per layout. */
public enum Layout {
    BOOLEAN,
    INT,
    LONG,
    DOUBLE,
    WIDE_DECIMAL,
    BYTES,
    /** Arrays, and maps as arrays of key-value structs. */
    LIST,
    STRUCT
}
