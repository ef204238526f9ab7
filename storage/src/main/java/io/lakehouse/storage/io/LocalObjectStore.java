package io.lakehouse.storage.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The local disk. Locations are paths, with or without a {@code file:} prefix.
 *
 * <p>Put-if-absent writes and syncs a temporary file and then hard-links it to its name. Unlike a rename, a link
 * never replaces anything, and unlike exclusive creation it never shows half a file.
 */
public final class LocalObjectStore implements ObjectStore {
    @Override
    public InputFile open(String location) {
        return LocalInputFile.open(location);
    }

    @Override
    public byte[] readAll(String location) {
        try (InputFile file = open(location)) {
            if (file.length() >= Integer.MAX_VALUE) {
                throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, location + " is too large to read at once");
            }
            byte[] content = new byte[(int) file.length()];
            file.readFully(0, content, 0, content.length);
            return content;
        }
    }

    @Override
    public Optional<StoredObject> stat(String location) {
        return attributes(location)
                .filter(BasicFileAttributes::isRegularFile)
                .map(attributes -> describe(location, attributes));
    }

    @Override
    public boolean isDirectory(String location) {
        return attributes(location).filter(BasicFileAttributes::isDirectory).isPresent();
    }

    @Override
    public Listing list(String directory) {
        List<StoredObject> files = new ArrayList<>();
        List<String> directories = new ArrayList<>();
        for (String name : childNames(directory)) {
            String location = Locations.child(directory, name);
            attributes(location).ifPresent(attributes -> {
                if (attributes.isDirectory()) {
                    directories.add(name);
                } else if (attributes.isRegularFile()) {
                    files.add(describe(location, attributes));
                }
            });
        }
        return new Listing(files, directories);
    }

    @Override
    public List<StoredObject> listRecursively(String directory) {
        Listing listing = list(directory);
        List<StoredObject> files = new ArrayList<>();
        for (StoredObject file : listing.files()) {
            if (!Files.isSymbolicLink(LocalDisk.path(file.location()))) {
                files.add(file);
            }
        }
        for (String name : listing.directories()) {
            String child = Locations.child(directory, name);
            if (!Files.isSymbolicLink(LocalDisk.path(child))) {
                files.addAll(listRecursively(child));
            }
        }
        return files;
    }

    @Override
    public OutputFile create(String location) {
        return LocalOutputFile.create(location);
    }

    @Override
    public OutputFile createReplacing(String location) {
        return LocalReplacement.create(location);
    }

    @Override
    public boolean putIfAbsent(String location, byte[] content) {
        Path target = LocalDisk.path(location);
        try (LocalOutputFile temporary = writeTemporary(target, content)) {
            Files.createLink(target, temporary.path());
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (UnsupportedOperationException e) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Cannot commit " + location + ": the file system has no hard links", e);
        } catch (IOException e) {
            throw LocalDisk.failure("commit by a hard link to", location, e);
        }
        syncCommit(target);
        return true;
    }

    /** Syncs the name of a change that others can already see. */
    private static void syncCommit(Path path) {
        try {
            LocalDisk.syncParent(path);
        } catch (IOException e) {
            throw new LakehouseException(
                    ErrorCode.COMMIT_UNKNOWN,
                    "The change to " + path + " was made, but may not survive a crash: " + e,
                    new SyncFailedException(e.toString()).initCause(e));
        }
    }

    @Override
    public void replace(String location, byte[] content) {
        Path target = LocalDisk.path(location);
        try (LocalOutputFile temporary = writeTemporary(target, content)) {
            Files.deleteIfExists(hadoopChecksum(target));
            Files.move(temporary.path(), target, ATOMIC_MOVE);
            LocalDisk.syncParent(target);
        } catch (IOException e) {
            throw LocalDisk.failure("replace", location, e);
        }
    }

    @Override
    public void delete(String location) {
        Path path = LocalDisk.path(location);
        try {
            Files.deleteIfExists(path);
            Files.deleteIfExists(hadoopChecksum(path));
        } catch (IOException e) {
            throw LocalDisk.failure("delete", location, e);
        }
    }

    /** Where the system can, it looks and deletes through one handle, which follows the directory if that is moved. */
    @Override
    public void deleteIfUnchanged(StoredObject seen) {
        Path path = LocalDisk.path(seen.location());
        try (DirectoryStream<Path> handle = Files.newDirectoryStream(LocalDisk.parent(path))) {
            if (!(handle instanceof SecureDirectoryStream<Path> directory)) {
                ObjectStore.super.deleteIfUnchanged(seen);
                return;
            }
            BasicFileAttributes found = directory
                    .getFileAttributeView(path.getFileName(), BasicFileAttributeView.class)
                    .readAttributes();
            if (seen.isSameFile(describe(seen.location(), found))) {
                directory.deleteFile(path.getFileName());
                directory.deleteFile(hadoopChecksum(path).getFileName());
            }
        } catch (IOException e) {
            if (!(e instanceof NoSuchFileException)) {
                throw LocalDisk.failure("delete", seen.location(), e);
            }
        }
    }

    @Override
    public void syncDirectory(String directory) {
        try {
            LocalDisk.syncDirectory(LocalDisk.path(directory));
        } catch (IOException e) {
            if (!(e instanceof NoSuchFileException)) {
                throw LocalDisk.failure("sync", directory, e);
            }
        }
    }

    @Override
    public void createDirectory(String directory) {
        try {
            LocalDisk.createDirectories(LocalDisk.path(directory));
        } catch (IOException e) {
            throw LocalDisk.failure("create the directory", directory, e);
        }
    }

    @Override
    public void deleteDirectory(String directory) {
        Path path = LocalDisk.path(directory);
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (String name : childNames(directory)) {
                deleteDirectory(Locations.child(directory, name));
            }
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw LocalDisk.failure("delete", directory, e);
        }
    }

    @Override
    public void moveDirectory(String source, String target) {
        Path from = LocalDisk.path(source);
        Path to = LocalDisk.path(target);
        try {
            if (Files.exists(to, NOFOLLOW_LINKS)) {
                throw new FileAlreadyExistsException(target);
            }
            LocalDisk.createDirectories(LocalDisk.parent(to));
            Files.move(from, to, ATOMIC_MOVE);
        } catch (IOException e) {
            throw LocalDisk.failure("move " + source + " to", target, e);
        }
        syncCommit(to);
        syncCommit(from);
    }

    @Override
    public String canonical(String location) {
        try {
            return Locations.of(realPath(LocalDisk.path(location)));
        } catch (IOException e) {
            throw LocalDisk.failure("resolve", location, e);
        }
    }

    /** Resolves the links in as much of the path as exists. */
    private static Path realPath(Path path) throws IOException {
        Path existing = path;
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = LocalDisk.parent(existing);
        }
        Path real;
        try {
            real = existing.toRealPath();
        } catch (NoSuchFileException deletedMeanwhile) {
            if (existing.getParent() == null) {
                throw deletedMeanwhile;
            }
            existing = LocalDisk.parent(existing);
            real = realPath(existing);
        }
        for (int i = existing.getNameCount(); i < path.getNameCount(); i++) {
            real = real.resolve(path.getName(i));
        }
        return real;
    }

    /** A synced file beside the target, which closing removes. */
    private static LocalOutputFile writeTemporary(Path target, byte[] content) {
        LocalOutputFile file =
                LocalOutputFile.create(Locations.of(target.resolveSibling("." + UUID.randomUUID() + ".tmp")));
        try {
            file.write(content, 0, content.length);
            file.syncContent();
            return file;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Hadoop keeps a checksum beside each local file, and refuses to read a file whose checksum is stale. */
    private static Path hadoopChecksum(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".crc");
    }

    private List<String> childNames(String directory) {
        List<String> names = new ArrayList<>();
        if (!isDirectory(directory)) {
            return names;
        }
        try (DirectoryStream<Path> children = Files.newDirectoryStream(LocalDisk.path(directory))) {
            for (Path child : children) {
                names.add(String.valueOf(child.getFileName()));
            }
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw LocalDisk.failure("list", directory, e);
        }
        names.sort(Comparator.naturalOrder());
        return names;
    }

    /** Empty only if nothing is there: a path that cannot be examined is an error, not an absent file. */
    private static Optional<BasicFileAttributes> attributes(String location) {
        Path path = LocalDisk.path(location);
        try {
            return Optional.of(Files.readAttributes(path, BasicFileAttributes.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            if (LocalDisk.isBelowAFile(path)) {
                return Optional.empty();
            }
            throw LocalDisk.failure("examine", location, e);
        }
    }

    private static StoredObject describe(String location, BasicFileAttributes attributes) {
        return new StoredObject(
                location, attributes.size(), attributes.lastModifiedTime().toInstant());
    }
}
