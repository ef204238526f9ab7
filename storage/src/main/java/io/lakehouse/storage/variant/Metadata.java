package io.lakehouse.storage.variant;

/** The dictionary of field names: a header, their number, one more offset than that, and their bytes. */
final class Metadata {
    private final Span bytes;
    private final int offsetSize;
    private final long count;

    Metadata(Span bytes) {
        int header = (int) bytes.unsigned(0, 1);
        if ((header & Encoding.VERSION_MASK) != Encoding.VERSION) {
            throw Encoding.corrupt("its version is " + (header & Encoding.VERSION_MASK) + ", not 1");
        }
        this.bytes = bytes;
        this.offsetSize = (header >> Encoding.METADATA_OFFSET_SIZE_SHIFT) + 1;
        this.count = bytes.unsigned(1, offsetSize);
    }

    int length() {
        return bytes.slice(0, namesStart() + offset(count)).length();
    }

    Span name(long id) {
        if (id >= count) {
            throw Encoding.corrupt("field " + id + " is not among its " + count + " names");
        }
        return bytes.slice(namesStart() + offset(id), offset(id + 1) - offset(id));
    }

    private long offset(long id) {
        return bytes.unsigned(1 + (id + 1) * offsetSize, offsetSize);
    }

    private long namesStart() {
        return 1 + (count + 2) * offsetSize;
    }
}
