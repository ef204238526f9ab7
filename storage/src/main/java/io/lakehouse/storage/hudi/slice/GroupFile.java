package io.lakehouse.storage.hudi.slice;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.StoredNames;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A base file or a log file, with what its name tells.
 *
 * @param instant that which wrote it; for a log of version 6, that of its base file
 * @param logVersion 0 for a base file
 */
public record GroupFile(
        StoredObject stored, String fileId, String instant, boolean isLog, int logVersion, String writeToken) {
    /** The order in which logs apply. */
    static final Comparator<GroupFile> ORDER = Comparator.comparing(GroupFile::instant)
            .thenComparingInt(GroupFile::logVersion)
            .thenComparing(GroupFile::writeToken);

    private static final Pattern BASE = Pattern.compile("([^.].*)_([^_]*)_(\\d+)\\.(?:parquet|orc|hfile)");
    private static final Pattern LOG = Pattern.compile("\\.(.+)_(\\d+)\\.log\\.(\\d{1,9})(?:_(\\d+-\\d+-\\d+))?");

    /** Empty for any other file, such as a checksum or change data. */
    public static Optional<GroupFile> of(StoredObject file) {
        Matcher base = BASE.matcher(file.name());
        if (base.matches()) {
            return Optional.of(new GroupFile(file, base.group(1), base.group(3), false, 0, base.group(2)));
        }
        Matcher log = LOG.matcher(file.name());
        if (log.matches()) {
            return Optional.of(new GroupFile(
                    file,
                    log.group(1),
                    log.group(2),
                    true,
                    Integer.parseInt(log.group(3)),
                    Objects.toString(log.group(4), "")));
        }
        return Optional.empty();
    }

    public String location() {
        return stored.location();
    }

    /** Of a base file. */
    public long rowCount(ObjectStore store) {
        try (DataFileReader file = openBase(store)) {
            return file.rowCount();
        }
    }

    /** For the meta columns, or where no column has been renamed. */
    public DataFileReader openBase(ObjectStore store) {
        return openBase(store, StoredNames.UNCHANGED);
    }

    public DataFileReader openBase(ObjectStore store, StoredNames names) {
        return DataFiles.open(
                FileFormat.named(stored.name().replaceFirst(".*\\.", "")),
                new UniquelyNamedFile(store.open(location(), stored.version())),
                names.at(instant));
    }
}
