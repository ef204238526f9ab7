package io.lakehouse.storage.remote;

import java.io.IOException;
import java.io.InputStream;

/** Fetches ranges of one content of a file. Thread-safe. */
public interface RangeSource {
    /** Hands the receiver a stream of the bytes that it lacks, and again after each break, until it has them all. */
    void fetch(Receiver receiver);

    /** Takes in one range. */
    interface Receiver {
        /** The first byte that is still lacking. */
        long position();

        long end();

        /** Reads from {@link #position} to {@link #end}. Keeps what it got if the stream fails or ends early. */
        void receive(InputStream bytes) throws IOException;
    }
}
