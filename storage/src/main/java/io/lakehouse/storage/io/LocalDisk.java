package io.lakehouse.storage.io;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.File;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.regex.Pattern;

/** What the local store and its files share: paths, durable directories and error messages. */
final class LocalDisk {
    /** The JDK copies through a direct buffer of each call's size and keeps it, so calls are kept this small. */
    static final int MAX_TRANSFER_BYTES = 256 * 1024;

    /** No system takes more. */
    private static final int MAX_PATH_LENGTH = 32_767;

    private static final int QUOTED_LENGTH = 200;
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final Pattern FILE_PREFIX =
            Pattern.compile(WINDOWS ? "^file:(//(localhost)?(?=/))?(/(?=[A-Za-z]:))?" : "^file:(//(localhost)?(?=/))?");
    private static final Pattern REMOTE = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+://");

    private LocalDisk() {}

    static Path path(String location) {
        if (location.length() > MAX_PATH_LENGTH) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A path is longer than " + MAX_PATH_LENGTH + " characters: " + location.substring(0, QUOTED_LENGTH)
                            + "...");
        }
        String text = location;
        if (!text.startsWith("/")) {
            text = FILE_PREFIX.matcher(text).replaceFirst("");
            if (REMOTE.matcher(text).find()) {
                throw new LakehouseException(ErrorCode.UNSUPPORTED, location + " is not on the local disk");
            }
        }
        try {
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new LakehouseException(
                    ErrorCode.IO,
                    location + " is not a valid path here (names outside ASCII need a UTF-8 locale): " + e.getReason(),
                    e);
        }
    }

    static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent(), "a root has no parent");
    }

    static boolean isBelowAFile(Path path) {
        for (Path ancestor = path.getParent(); ancestor != null; ancestor = ancestor.getParent()) {
            if (Files.isRegularFile(ancestor)) {
                return true;
            }
        }
        return false;
    }

    /** Creates what is missing, and makes each new directory's name durable. */
    static void createDirectories(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            return;
        }
        createDirectories(parent(directory));
        try {
            Files.createDirectory(directory);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(directory)) {
                throw new NotDirectoryException(directory.toString());
            }
        }
        syncParent(directory);
    }

    /** Makes a name durable. */
    static void syncParent(Path path) throws IOException {
        syncDirectory(parent(path));
    }

    /** Windows cannot open directories; NTFS journals names by itself. */
    static void syncDirectory(Path path) throws IOException {
        if (WINDOWS) {
            return;
        }
        // Unlike a FileChannel, this one is not closed by an interrupt, which would leave a commit in doubt.
        try (AsynchronousFileChannel directory = AsynchronousFileChannel.open(path, StandardOpenOption.READ)) {
            directory.force(true);
        }
    }

    static LakehouseException failure(String action, String location, IOException cause) {
        String prefix = "Cannot " + action + " " + location + ": ";
        if (cause instanceof NoSuchFileException) {
            return new LakehouseException(ErrorCode.FILE_NOT_FOUND, prefix + "no such file", cause);
        }
        if (cause instanceof AccessDeniedException) {
            return new LakehouseException(ErrorCode.ACCESS_DENIED, prefix + "permission denied", cause);
        }
        if (cause instanceof FileAlreadyExistsException) {
            return new LakehouseException(ErrorCode.ALREADY_EXISTS, prefix + "it already exists", cause);
        }
        if (cause instanceof NotDirectoryException file) {
            return new LakehouseException(ErrorCode.IO, prefix + file.getFile() + " is not a directory", cause);
        }
        if (cause instanceof ClosedByInterruptException) {
            return new LakehouseException(ErrorCode.CANCELLED, prefix + "the thread was interrupted", cause);
        }
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return new LakehouseException(ErrorCode.IO, prefix + (reason == null ? cause : reason), cause);
    }
}
