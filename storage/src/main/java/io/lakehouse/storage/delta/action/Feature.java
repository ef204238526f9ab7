package io.lakehouse.storage.delta.action;

import java.util.Arrays;
import java.util.Optional;

/** The table features that we know. */
public enum Feature {
    APPEND_ONLY("appendOnly", 1, 2),
    INVARIANTS("invariants", 1, 2),
    CHECK_CONSTRAINTS("checkConstraints", 1, 3),
    CHANGE_DATA_FEED("changeDataFeed", 1, 4),
    GENERATED_COLUMNS("generatedColumns", 1, 4),
    COLUMN_MAPPING("columnMapping", 2, 5),
    IDENTITY_COLUMNS("identityColumns", 1, 6),
    COLUMN_DEFAULTS("allowColumnDefaults", 1, 7),
    DOMAIN_METADATA("domainMetadata", 1, 7),
    CLUSTERING("clustering", 1, 7),
    IN_COMMIT_TIMESTAMP("inCommitTimestamp", 1, 7),
    ROW_TRACKING("rowTracking", 1, 7),
    DELETION_VECTORS("deletionVectors", 3, 7),
    TIMESTAMP_NTZ("timestampNtz", 3, 7),
    V2_CHECKPOINT("v2Checkpoint", 3, 7),
    VACUUM_PROTOCOL_CHECK("vacuumProtocolCheck", 3, 7),
    TYPE_WIDENING("typeWidening", 3, 7),
    VARIANT_TYPE("variantType", 3, 7),
    VARIANT_SHREDDING("variantShredding", 3, 7);

    private final String label;
    private final int readerVersion;
    private final int writerVersion;

    Feature(String label, int readerVersion, int writerVersion) {
        this.label = label;
        this.readerVersion = readerVersion;
        this.writerVersion = writerVersion;
    }

    public static Optional<Feature> named(String name) {
        return Arrays.stream(values()).filter(feature -> feature.isNamed(name)).findAny();
    }

    boolean isNamed(String name) {
        boolean hadPreview = this == TYPE_WIDENING || this == VARIANT_TYPE || this == VARIANT_SHREDDING;
        return name.equals(label) || (hadPreview && name.equals(label + "-preview"));
    }

    public String label() {
        return label;
    }

    int readerVersion() {
        return readerVersion;
    }

    int writerVersion() {
        return writerVersion;
    }
}
