package io.lakehouse.storage.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A file that is written under a hidden name beside its target, and renamed over the target once it is whole. */
final class LocalReplacement implements OutputFile {
    private final String location;
    private final Path target;
    private final LocalOutputFile draft;

    private LocalReplacement(String location, Path target) {
        this.location = location;
        this.target = target;
        this.draft = LocalOutputFile.create(Locations.of(target.resolveSibling("." + UUID.randomUUID() + ".tmp")));
    }

    /** A symbolic link stays, and the file that it names is replaced, keeping its permissions. */
    static LocalReplacement create(String location) {
        Path path = LocalDisk.path(location);
        if (!Files.exists(path)) {
            return new LocalReplacement(location, path);
        }
        if (!Files.isRegularFile(path)) {
            throw new LakehouseException(ErrorCode.IO, "Cannot replace " + location + ": it is not a regular file");
        }
        LocalReplacement replacement = null;
        try {
            replacement = new LocalReplacement(location, path.toRealPath());
            PosixFileAttributeView old = Files.getFileAttributeView(path, PosixFileAttributeView.class);
            if (old != null) {
                Files.setPosixFilePermissions(
                        replacement.draft.path(), old.readAttributes().permissions());
            }
            return replacement;
        } catch (IOException e) {
            if (replacement != null) {
                replacement.close();
            }
            throw LocalDisk.failure("replace", location, e);
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long position() {
        return draft.position();
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        draft.write(buffer, offset, length);
    }

    @Override
    public void finish() {
        draft.syncContent();
        try {
            Files.move(draft.path(), target, ATOMIC_MOVE);
            LocalDisk.syncParent(target);
        } catch (IOException e) {
            throw LocalDisk.failure("replace", location, e);
        }
    }

    @Override
    public void close() {
        draft.close();
    }
}
