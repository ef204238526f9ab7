package io.lakehouse.storage.variant;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** The constants of Parquet's variant encoding. A value starts with a byte: a basic type in two bits, then a header. */
final class Encoding {
    static final int VERSION = 1;
    static final int VERSION_MASK = 0x0F;
    static final int SORTED_STRINGS = 1 << 4;
    static final int METADATA_OFFSET_SIZE_SHIFT = 6;

    static final int BASIC_TYPE_BITS = 2;
    static final int TWO_BITS = 3;
    static final int PRIMITIVE = 0;
    static final int SHORT_STRING = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;

    static final int ID_SIZE_SHIFT = 2;
    static final int LARGE_OBJECT = 1 << 4;
    static final int LARGE_ARRAY = 1 << 2;
    static final int MAX_SMALL_COUNT = 255;
    static final int MAX_SHORT_STRING = 63;

    private Encoding() {}

    static LakehouseException corrupt(String problem) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, "Invalid VARIANT value: " + problem);
    }
}
