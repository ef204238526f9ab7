package io.lakehouse.storage.plain.stream;

/** Follows the bytes of a UTF-8 file just closely enough to tell where a record starts. */
public interface RecordStarts {
    void accept(byte next);

    /** Whether a line that starts with this byte, after those accepted so far, starts a record. */
    boolean startsRecord(byte next);
}
