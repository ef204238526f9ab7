package io.lakehouse.storage.iceberg.produce;

import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileContent;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.ManifestWriter;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import java.util.List;

/** A manifest of the snapshot being made: one that it takes over as it is, or entries that are still to be written. */
sealed interface ManifestDraft {
    /** What the entries of one manifest have in common. */
    record Group(int specId, boolean holdsDeletes) {
        static Group of(ContentFile file) {
            return new Group(file.partition().specId(), file.content() != FileContent.DATA);
        }
    }

    static ManifestDraft of(ManifestFile manifest, Manifests reader) {
        return new Kept(manifest.counts() != null ? manifest : manifest.withCounts(reader.counts(manifest)), reader);
    }

    /** At least one entry, all of one group. */
    static ManifestDraft of(List<ManifestEntry> entries) {
        return new Unwritten(entries);
    }

    Group group();

    long entryCount();

    /** The bytes that it takes already. */
    long storedLength();

    /** The entries as a manifest of the new snapshot would hold them. */
    List<ManifestEntry> entries();

    List<ManifestFile> write(ManifestWriter writer);

    /** A manifest of the parent. */
    record Kept(ManifestFile manifest, Manifests reader) implements ManifestDraft {
        @Override
        public Group group() {
            return new Group(manifest.specId(), manifest.holdsDeletes());
        }

        @Override
        public long entryCount() {
            return reader.counts(manifest).liveFiles();
        }

        @Override
        public long storedLength() {
            return manifest.length();
        }

        @Override
        public List<ManifestEntry> entries() {
            return reader.liveEntries(manifest).map(ManifestEntry::asExisting).toList();
        }

        @Override
        public List<ManifestFile> write(ManifestWriter writer) {
            return List.of(manifest);
        }
    }

    /** Entries in memory. */
    record Unwritten(List<ManifestEntry> entries) implements ManifestDraft {
        @Override
        public Group group() {
            return Group.of(entries.get(0).file());
        }

        @Override
        public long entryCount() {
            return entries.size();
        }

        @Override
        public long storedLength() {
            return 0;
        }

        @Override
        public List<ManifestFile> write(ManifestWriter writer) {
            return writer.write(entries);
        }
    }
}
