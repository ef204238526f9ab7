package io.lakehouse.cli.editor;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that leaves out input which seems to hold a secret. */
final class PrivateHistory extends DefaultHistory {
    private static final Pattern SECRET = Pattern.compile(
            "(?i)(secret[\\w.-]*|password|token|credential|header\\.[\\w-]+|catalog\\.uri|external-id|sse\\.key)"
                    + "[\"'`]?\\s*(=|TO\\b)|://[^/\\s]+:[^/\\s]+@");

    @Override
    public void add(Instant time, String input) {
        if (!SECRET.matcher(input).find()) {
            super.add(time, input);
        }
    }

    /** Makes the file if it is missing, for its owner's eyes only. Returns whether history can be kept there. */
    static boolean prepare(Path file) {
        try {
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                Files.createFile(file);
            }
            return true;
        } catch (FileAlreadyExistsException e) {
            return Files.isRegularFile(file) && Files.isWritable(file);
        } catch (IOException e) {
            return false;
        }
    }
}
