package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.schema.NameMapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes of table properties, and of the format version, which is set like one. */
final class PropertyChanges {
    private static final List<TableProperties.Choice> WRITE_MODES =
            List.of(TableProperties.DELETE_MODE, TableProperties.UPDATE_MODE, TableProperties.MERGE_MODE);

    private final Draft draft;

    PropertyChanges(Draft draft) {
        this.draft = draft;
    }

    static OptionalInt formatVersion(Map<String, String> properties) {
        String text = properties.get(TableProperties.FORMAT_VERSION);
        if (text == null) {
            return OptionalInt.empty();
        }
        if (!text.matches("[1-" + TableMetadata.HIGHEST_FORMAT_VERSION + "]")) {
            throw TableProperties.invalid(TableProperties.FORMAT_VERSION, text, "1, 2 or 3");
        }
        return OptionalInt.of(Integer.parseInt(text));
    }

    void set(Map<String, String> properties) {
        formatVersion(properties).ifPresent(this::upgrade);
        Map<String, String> stored = new LinkedHashMap<>(properties);
        stored.remove(TableProperties.FORMAT_VERSION);
        draft.add(new MetadataUpdate.SetProperties(stored));
        for (TableProperties.Choice mode : WRITE_MODES) {
            if (TableProperties.MERGE_ON_READ.equalsIgnoreCase(stored.get(mode.key()))) {
                draft.requireVersion(2, "'" + mode.key() + "' = '" + TableProperties.MERGE_ON_READ + "'");
            }
        }
        NameMapping.namesById(stored);
    }

    private void upgrade(int version) {
        int current = draft.metadata().formatVersion();
        if (version < current) {
            throw Draft.invalid("Cannot lower the format version of "
                    + draft.table().name() + " from " + current + " to " + version);
        }
        if (version > current) {
            draft.add(new MetadataUpdate.UpgradeFormatVersion(version));
        }
    }

    /** Where the format has delete files we use them. That must be stored, since absent means copy-on-write. */
    void defaultToMergeOnRead() {
        Map<String, String> modes = new LinkedHashMap<>();
        for (TableProperties.Choice mode : WRITE_MODES) {
            if (draft.metadata().formatVersion() > 1
                    && !draft.metadata().properties().containsKey(mode.key())) {
                modes.put(mode.key(), TableProperties.MERGE_ON_READ);
            }
        }
        set(modes);
    }

    /** Each metadata file lists every snapshot, so keeping them all takes space by the square of their number. */
    void defaultToDeletingOldMetadata() {
        String key = TableProperties.DELETE_OLD_METADATA.key();
        if (!draft.metadata().properties().containsKey(key)) {
            set(Map.of(key, "true"));
        }
    }

    void unset(List<String> keys) {
        if (keys.contains(TableProperties.FORMAT_VERSION)) {
            throw Draft.invalid("The table property " + TableProperties.FORMAT_VERSION + " cannot be unset");
        }
        draft.add(new MetadataUpdate.RemoveProperties(Set.copyOf(keys)));
    }

    void setComment(@Nullable String comment) {
        if (comment == null) {
            unset(List.of(TableProperties.COMMENT));
        } else {
            set(Map.of(TableProperties.COMMENT, comment));
        }
    }
}
