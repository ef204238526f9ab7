package io.lakehouse.testing.catalog;

/** A server's reply. */
public record Answer(int status, String body) {
    /** No reply at all: the connection is cut. */
    public static final Answer NONE = new Answer(0, "");

    /** An error page, as a proxy writes one. */
    public static Answer ofProxy(int status) {
        return new Answer(status, "<html><body>Error " + status + "</body></html>");
    }
}
