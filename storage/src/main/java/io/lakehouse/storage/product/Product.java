package io.lakehouse.storage.product;

/** The name and version of the engine, which are also the driver's. */
public final class Product {
    public static final String NAME = "Lakehouse";
    public static final int MAJOR_VERSION = 0;
    public static final int MINOR_VERSION = 1;
    public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION + ".0";

    private Product() {}
}
