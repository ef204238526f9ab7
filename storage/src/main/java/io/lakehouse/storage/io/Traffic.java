package io.lakehouse.storage.io;

/** What has passed over the network. Each repeat of a request counts, and bytes are those of files' contents. */
public record Traffic(long requests, long bytesRead, long bytesWritten) {
    public static final Traffic NONE = new Traffic(0, 0, 0);

    public Traffic plus(Traffic other) {
        return new Traffic(requests + other.requests, bytesRead + other.bytesRead, bytesWritten + other.bytesWritten);
    }

    public Traffic since(Traffic earlier) {
        return new Traffic(
                requests - earlier.requests, bytesRead - earlier.bytesRead, bytesWritten - earlier.bytesWritten);
    }
}
