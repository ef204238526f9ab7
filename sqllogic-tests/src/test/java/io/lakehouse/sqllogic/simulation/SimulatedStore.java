package io.lakehouse.sqllogic.simulation;

import io.lakehouse.sqllogic.simulation.Call.Kind;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import java.io.SyncFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Takes the same steps on the simulated disk as the local store takes on a real one, and suffers faults in them. */
final class SimulatedStore implements ObjectStore {
    private final Host host;
    private final Machine machine;
    private final Disk disk;

    SimulatedStore(Host host) {
        this.host = host;
        this.machine = host.machine();
        this.disk = machine.disk();
    }

    @Override
    public InputFile open(String location) {
        return new Input(location, readAll(location, Kind.OPEN));
    }

    @Override
    public byte[] readAll(String location) {
        return readAll(location, Kind.READ).clone();
    }

    private byte[] readAll(String location, Kind kind) {
        host.admit(kind, canonical(location));
        Disk.File file = disk.file(canonical(location));
        if (file == null) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "Cannot read " + location + ": no such file");
        }
        return file.content();
    }

    @Override
    public Optional<StoredObject> stat(String location) {
        host.admit(Kind.STAT, location);
        return Optional.ofNullable(disk.file(canonical(location))).map(file -> Disk.describe(location, file));
    }

    @Override
    public boolean isDirectory(String location) {
        host.admit(Kind.STAT, location);
        return disk.isDirectory(canonical(location));
    }

    @Override
    public Listing list(String directory) {
        host.admit(Kind.LIST, directory);
        return disk.list(canonical(directory));
    }

    @Override
    public List<StoredObject> listRecursively(String directory) {
        host.admit(Kind.LIST, directory);
        return disk.listRecursively(canonical(directory));
    }

    @Override
    public OutputFile create(String location) {
        Fault fault = host.admit(Kind.CREATE, location);
        if (disk.file(canonical(location)) != null) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Cannot create " + location + ": it already exists");
        }
        disk.link(canonical(location), new Disk.File(new byte[0], machine.now(), false));
        reply(fault, location);
        return new Output(location, location);
    }

    @Override
    public OutputFile createReplacing(String location) {
        String temporary = temporaryBeside(canonical(location));
        create(temporary);
        return new Output(location, temporary);
    }

    @Override
    public boolean putIfAbsent(String location, byte[] content) {
        Fault fault = host.admit(Kind.PUT_IF_ABSENT, location);
        String path = canonical(location);
        boolean isAbsent = disk.file(path) == null || machine.has(Defect.COMMIT_OVERWRITES);
        if (fault.isPartial()) {
            throw tearPut(fault, path, content, isAbsent);
        }
        if (isAbsent && fault != Fault.LOSE_REQUEST) {
            disk.link(path, synced(content));
            if (!machine.has(Defect.COMMIT_NOT_SYNCED)) {
                disk.sync(Locations.parent(path));
            }
        }
        if (fault != Fault.NONE) {
            ErrorCode code = machine.has(Defect.LOST_REPLY_CALLED_FAILURE) ? ErrorCode.IO : ErrorCode.COMMIT_UNKNOWN;
            throw new LakehouseException(code, "No reply came for " + location);
        }
        return isAbsent;
    }

    /** The steps are a temporary file, a link to it and a sync of the directory. */
    private LakehouseException tearPut(Fault fault, String path, byte[] content, boolean isAbsent) {
        if (machine.has(Defect.COMMIT_NOT_ATOMIC)) {
            disk.link(path, synced(Arrays.copyOf(content, content.length / 2)));
            return Host.failure(path);
        }
        if (fault == Fault.CRASH_MIDWAY) {
            leaveTemporary(path, content);
        }
        if (!isAbsent || (fault == Fault.CRASH_MIDWAY && machine.random().nextBoolean())) {
            return Host.failure(path);
        }
        disk.link(path, synced(content));
        return notSynced(path);
    }

    @Override
    public void replace(String location, byte[] content) {
        Fault fault = host.admit(Kind.REPLACE, location);
        String path = canonical(location);
        if (fault == Fault.CRASH_MIDWAY && machine.random().nextBoolean()) {
            leaveTemporary(path, content);
        } else {
            disk.link(path, synced(content));
        }
        if (!fault.isPartial()) {
            disk.sync(Locations.parent(path));
        }
        reply(fault, location);
    }

    private void leaveTemporary(String path, byte[] content) {
        disk.link(temporaryBeside(path), new Disk.File(content.clone(), machine.now(), false));
    }

    private String temporaryBeside(String path) {
        return Locations.child(Locations.parent(path), "." + host.randomUuid() + ".tmp");
    }

    @Override
    public void delete(String location) {
        delete(location, host.admit(Kind.DELETE, location));
    }

    @Override
    public void deleteIfUnchanged(StoredObject seen) {
        Fault fault = host.admit(Kind.DELETE, seen.location());
        Disk.File file = disk.file(canonical(seen.location()));
        if (file != null && seen.isSameFile(Disk.describe(seen.location(), file))) {
            delete(seen.location(), fault);
        } else {
            reply(fault, seen.location());
        }
    }

    private void delete(String location, Fault fault) {
        String path = canonical(location);
        boolean isData = path.endsWith(".parquet");
        if (isData && machine.has(Defect.DELETES_TOO_MUCH)) {
            disk.list(Locations.parent(path)).files().forEach(file -> disk.unlink(file.location()));
        } else if (!isData || !machine.has(Defect.DELETES_NOTHING)) {
            disk.unlink(path);
        }
        reply(fault, location);
    }

    @Override
    public void syncDirectory(String directory) {
        Fault fault = host.admit(Kind.SYNC_DIRECTORY, directory);
        if (!fault.isPartial()) {
            disk.sync(canonical(directory));
        }
        reply(fault, directory);
    }

    @Override
    public void createDirectory(String directory) {
        Fault fault = host.admit(Kind.CREATE_DIRECTORY, directory);
        disk.createDirectory(canonical(directory));
        replyAfterName(fault, directory);
    }

    @Override
    public void deleteDirectory(String directory) {
        Fault fault = host.admit(Kind.DELETE_DIRECTORY, directory);
        if (fault.isPartial()) {
            List<StoredObject> files = disk.listRecursively(canonical(directory));
            files.subList(0, files.size() / 2).forEach(file -> disk.unlink(file.location()));
        } else {
            disk.deleteDirectory(canonical(directory));
        }
        reply(fault, directory);
    }

    @Override
    public void moveDirectory(String source, String target) {
        Fault fault = host.admit(Kind.MOVE_DIRECTORY, source);
        if (disk.isDirectory(canonical(target))) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Cannot move to " + target + ": it already exists");
        }
        disk.createDirectory(Locations.parent(canonical(target)));
        if (!disk.isDirectory(canonical(source))) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "Cannot move " + source + ": no such file");
        }
        if (fault.isPartial()) {
            throw Host.failure(target);
        }
        disk.moveDirectory(canonical(source), canonical(target));
        replyAfterName(fault, target);
    }

    @Override
    public String canonical(String location) {
        String path = location.startsWith("file:") ? location.replaceFirst("^file:(//)?", "") : location;
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    private Disk.File synced(byte[] content) {
        return new Disk.File(content.clone(), machine.now(), true);
    }

    private static void reply(Fault fault, String location) {
        if (fault != Fault.NONE) {
            throw Host.failure(location);
        }
    }

    /** Once a directory has its name, all that can still fail is the sync. */
    private static void replyAfterName(Fault fault, String location) {
        if (fault != Fault.NONE) {
            throw notSynced(location);
        }
    }

    private static LakehouseException notSynced(String location) {
        return new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN,
                location + " may not survive a crash",
                new SyncFailedException("a simulated fault"));
    }

    private final class Input implements InputFile {
        private final String location;
        private final byte[] content;

        Input(String location, byte[] content) {
            this.location = location;
            this.content = content;
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public long length() {
            return content.length;
        }

        @Override
        public void readFully(long position, byte[] buffer, int offset, int length) {
            host.admit(Kind.READ, canonical(location));
            if (position < 0 || position + length > content.length) {
                throw new LakehouseException(ErrorCode.CORRUPT_DATA, location + " is cut short");
            }
            System.arraycopy(content, (int) position, buffer, offset, length);
        }

        @Override
        public void close() {}
    }

    private final class Output implements OutputFile {
        private final String location;
        private final String path;
        private byte[] content = new byte[0];
        private boolean finished;

        /** The file is written under one name, and takes the other when it is finished. */
        Output(String location, String writtenAs) {
            this.location = location;
            this.path = canonical(writtenAs);
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public long position() {
            return content.length;
        }

        @Override
        public void write(byte[] buffer, int offset, int length) {
            Fault fault = host.admit(Kind.WRITE, location);
            int written = fault.isPartial() ? length / 2 : length;
            content = Arrays.copyOf(content, content.length + written);
            System.arraycopy(buffer, offset, content, content.length - written, written);
            disk.rewrite(path, new Disk.File(content, machine.now(), false));
            reply(fault, location);
        }

        @Override
        public void finish() {
            Fault fault = host.admit(Kind.FINISH, location);
            disk.rewrite(path, new Disk.File(content, machine.now(), !machine.has(Defect.FILE_NOT_SYNCED)));
            if (!path.equals(canonical(location))) {
                disk.link(canonical(location), synced(content));
                disk.unlink(path);
            }
            if (!fault.isPartial()) {
                disk.sync(Locations.parent(path));
            }
            reply(fault, location);
            finished = true;
        }

        @Override
        public void close() {
            if (finished) {
                return;
            }
            try {
                host.admit(Kind.DELETE, location);
                disk.unlink(path);
            } catch (LakehouseException e) {
                // As on a real disk, the file stays and the caller is not told.
            }
        }
    }
}
