package io.lakehouse.sqllogic.simulation;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The machine as one process sees it. Once the process has crashed, nothing that it goes on to do has an effect. */
final class Host implements Environment {
    private static final Duration CALL_TIME = Duration.ofMillis(1);

    private final Machine machine;
    private Fate fate;
    private boolean crashed;
    private boolean cutOff;
    private boolean struck;

    Host(Machine machine, Fate fate) {
        this.machine = machine;
        this.fate = fate;
    }

    Machine machine() {
        return machine;
    }

    /** Lets a call begin, or fails it. The caller acts out the fault that is returned. */
    Fault admit(Call.Kind kind, String location) {
        if (crashed || cutOff) {
            throw failure(location);
        }
        Fault fault = fate.before(new Call(kind, location));
        machine.pass(CALL_TIME);
        struck |= fault != Fault.NONE;
        cutOff = fault == Fault.OUTAGE;
        crashed = fault == Fault.CRASH || fault == Fault.CRASH_MIDWAY;
        if (crashed) {
            machine.unlockAll(this);
        }
        if (fault == Fault.FAIL || fault == Fault.CRASH) {
            throw failure(location);
        }
        return fault;
    }

    static LakehouseException failure(String location) {
        return new LakehouseException(ErrorCode.IO, "Cannot reach " + location + ": a simulated fault");
    }

    boolean hasCrashed() {
        return crashed;
    }

    /** Ends an outage, and tells whether any fault has struck since the last time. */
    boolean recover() {
        boolean wasStruck = struck;
        struck = false;
        cutOff = false;
        return wasStruck;
    }

    void setFate(Fate next) {
        fate = next;
    }

    @Override
    public Instant now() {
        return machine.now();
    }

    @Override
    public long randomLong() {
        return machine.random().nextLong();
    }

    @Override
    public void sleep(Duration duration) {
        machine.pass(duration);
        fate.idle();
    }

    @Override
    public Optional<Lock> tryLock(String location) {
        admit(Call.Kind.LOCK, location);
        if (machine.disk().file(location) == null) {
            machine.disk().link(location, new Disk.File(new byte[0], now(), true));
        }
        return machine.tryLock(location, this) ? Optional.of(() -> machine.unlock(location, this)) : Optional.empty();
    }
}
