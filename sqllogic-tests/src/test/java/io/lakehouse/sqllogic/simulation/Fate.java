package io.lakehouse.sqllogic.simulation;

/** Decides what happens to a process each time that it calls the store or waits. */
interface Fate {
    Fate KIND = call -> Fault.NONE;

    /** Other processes may run before this returns. */
    Fault before(Call call);

    /** The process waits, so others should run. */
    default void idle() {}
}
