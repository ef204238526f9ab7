package io.lakehouse.sqllogic.simulation;

/** One call to the store. */
record Call(Kind kind, String location) {
    enum Kind {
        OPEN,
        READ,
        STAT,
        LIST,
        LOCK,
        CREATE,
        WRITE,
        FINISH,
        PUT_IF_ABSENT,
        REPLACE,
        DELETE,
        SYNC_DIRECTORY,
        CREATE_DIRECTORY,
        DELETE_DIRECTORY,
        MOVE_DIRECTORY
    }

    boolean reads() {
        return kind == Kind.OPEN || kind == Kind.READ;
    }

    boolean changes() {
        return !reads() && kind != Kind.STAT && kind != Kind.LIST;
    }

    @Override
    public String toString() {
        return kind + " " + location;
    }
}
