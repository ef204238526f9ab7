package io.lakehouse.storage.delta.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a table asks of its readers and writers. Below reader version 3 and writer version 7, the numbers imply the
 * features. A feature that is supported need not be in use: the table's metadata says that.
 */
public record Protocol(ObjectNode json) {
    private static final int LISTING_READER = 3;
    private static final int LISTING_WRITER = 7;
    private static final String READER_VERSION = "minReaderVersion";
    private static final String WRITER_VERSION = "minWriterVersion";
    private static final String READER_FEATURES = "readerFeatures";
    private static final String WRITER_FEATURES = "writerFeatures";

    /** What Delta gives a new table. */
    public static Protocol initial() {
        return new Protocol(Json.object().put(READER_VERSION, 1).put(WRITER_VERSION, 2));
    }

    public int readerVersion() {
        return Json.int32(json, READER_VERSION);
    }

    public int writerVersion() {
        return Json.int32(json, WRITER_VERSION);
    }

    public boolean supports(Feature feature) {
        return features().stream().anyMatch(feature::isNamed);
    }

    public void checkReadable(String table) {
        check(table, "read", "reader", readerVersion(), LISTING_READER, listed(READER_FEATURES));
    }

    public void checkWritable(String table) {
        checkReadable(table);
        check(table, "written", "writer", writerVersion(), LISTING_WRITER, listed(WRITER_FEATURES));
    }

    /** The least protocol that supports the feature and all that this one does. */
    public Protocol with(Feature feature) {
        return supports(feature)
                ? this
                : raised(feature.readerVersion(), feature.writerVersion(), List.of(feature.label()));
    }

    /** This protocol with at least these versions. */
    public Protocol atLeast(int reader, int writer) {
        if (reader > LISTING_READER || writer > LISTING_WRITER) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The newest Delta protocol supported has reader version " + LISTING_READER + " and writer version "
                            + LISTING_WRITER);
        }
        Protocol raised = raised(
                reader == LISTING_READER ? reader : 1, reader == LISTING_READER ? LISTING_WRITER : writer, List.of());
        boolean mapsColumns = reader == Feature.COLUMN_MAPPING.readerVersion();
        return mapsColumns ? raised.with(Feature.COLUMN_MAPPING) : raised;
    }

    public boolean isEquivalent(Protocol other) {
        return readerVersion() == other.readerVersion()
                && writerVersion() == other.writerVersion()
                && features().equals(other.features());
    }

    /** The names of the features, whether listed or implied. */
    public Set<String> features() {
        Set<String> names = new TreeSet<>(listed(WRITER_FEATURES));
        names.addAll(listed(READER_FEATURES));
        for (Feature feature : Feature.values()) {
            boolean writerImplies = writerVersion() < LISTING_WRITER && feature.writerVersion() <= writerVersion();
            boolean readerImplies = feature == Feature.COLUMN_MAPPING && readerVersion() == feature.readerVersion();
            if (readerImplies || (writerImplies && feature.readerVersion() == 1)) {
                names.add(feature.label());
            }
        }
        return names;
    }

    private Protocol raised(int reader, int writer, List<String> added) {
        Set<String> names = features();
        names.addAll(added);
        ObjectNode raised = json.deepCopy()
                .put(READER_VERSION, Math.max(reader, readerVersion()))
                .put(WRITER_VERSION, Math.max(writer, writerVersion()));
        if (Json.int32(raised, READER_VERSION) == LISTING_READER) {
            List<String> forReaders =
                    names.stream().filter(Protocol::concernsReaders).toList();
            raised.set(READER_FEATURES, Json.arrayOf(forReaders, TextNode::new));
        }
        if (Json.int32(raised, WRITER_VERSION) == LISTING_WRITER) {
            raised.set(WRITER_FEATURES, Json.arrayOf(names, TextNode::new));
        }
        return new Protocol(raised);
    }

    private static boolean concernsReaders(String name) {
        return Feature.named(name)
                .filter(feature -> feature.readerVersion() > 1)
                .isPresent();
    }

    private List<String> listed(String member) {
        return Json.list(json, member, JsonNode::asText);
    }

    private static void check(String table, String verb, String role, int version, int newest, List<String> features) {
        String refusal = "Table " + table + " cannot be " + verb + ": it needs the Delta " + role;
        if (version > newest) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, refusal + " version " + version);
        }
        for (String name : features) {
            if (Feature.named(name).isEmpty()) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED, refusal + " feature '" + name + "', which is not supported");
            }
        }
    }
}
