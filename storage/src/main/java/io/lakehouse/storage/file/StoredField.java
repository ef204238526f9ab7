package io.lakehouse.storage.file;

/** What identifies a field in a file's own schema. */
public interface StoredField {
    /** {@link Field#NO_ID} if the file stores none. */
    int id();

    String name();
}
