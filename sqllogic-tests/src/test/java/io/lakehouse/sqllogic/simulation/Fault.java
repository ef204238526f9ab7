package io.lakehouse.sqllogic.simulation;

/** What befalls a call to the store. */
enum Fault {
    NONE,
    /** The call does nothing, and says so. */
    FAIL,
    /** The call does part of its work and fails: half the bytes are written, or a name is made but not synced. */
    TEAR,
    /** A commit's call never arrives, and the caller cannot know that. */
    LOSE_REQUEST,
    /** The call does all its work, and fails. */
    LOSE_REPLY,
    /** The reply is lost, and every later call of the statement fails. */
    OUTAGE,
    /** The process dies before the call. */
    CRASH,
    /** The process dies with the call's work partly done. */
    CRASH_MIDWAY;

    /** Whether it can leave anything at this call that no simpler fault leaves. */
    boolean appliesTo(Call call) {
        return switch (this) {
            case NONE -> false;
            case FAIL -> true;
            case LOSE_REQUEST -> call.kind() == Call.Kind.PUT_IF_ABSENT;
            case CRASH -> call.changes();
            case TEAR, LOSE_REPLY, OUTAGE, CRASH_MIDWAY -> call.changes() && call.kind() != Call.Kind.LOCK;
        };
    }

    boolean isPartial() {
        return this == TEAR || this == CRASH_MIDWAY;
    }
}
