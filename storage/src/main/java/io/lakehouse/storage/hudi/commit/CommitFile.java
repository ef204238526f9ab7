package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.avro.AvroRecordEncoder;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.snapshot.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Encodes a completed commit. Hudi resolves the schema by name, so it lists only the fields that we fill. */
final class CommitFile {
    private static final String SCHEMA = """
            {"type": "record", "name": "%s", "namespace": "org.apache.hudi.avro.model", "fields": [
              {"name": "partitionToWriteStats", "type": {"type": "map", "values": {"type": "array", "items":
                {"type": "record", "name": "HoodieWriteStat", "fields": [
                  {"name": "fileId", "type": "string"},
                  {"name": "path", "type": "string"},
                  {"name": "partitionPath", "type": "string"},
                  {"name": "prevCommit", "type": "string"},
                  {"name": "numWrites", "type": "long"},
                  {"name": "numInserts", "type": "long"},
                  {"name": "numUpdateWrites", "type": "long"},
                  {"name": "numDeletes", "type": "long"},
                  {"name": "totalWriteBytes", "type": "long"},
                  {"name": "fileSizeInBytes", "type": "long"},
                  {"name": "totalWriteErrors", "type": "long"}]}}}},
              {"name": "compacted", "type": "boolean"},
              {"name": "extraMetadata", "type": {"type": "map", "values": "string"}},
              {"name": "operationType", "type": "string"}%s]}""";

    private static final AvroRecordEncoder COMMIT = new AvroRecordEncoder(SCHEMA.formatted("HoodieCommitMetadata", ""));
    private static final AvroRecordEncoder REPLACE_COMMIT =
            new AvroRecordEncoder(SCHEMA.formatted("HoodieReplaceCommitMetadata", """
            , {"name": "partitionToReplaceFileIds", "type": {"type": "map", "values": {"type": "array", "items": "string"}}}"""));

    private CommitFile() {}

    static byte[] encode(CommitMetadata commit, String action) {
        Map<String, List<List<Object>>> stats = commit.files().stream()
                .collect(Collectors.groupingBy(
                        stat -> stat.group().partition(),
                        TreeMap::new,
                        Collectors.mapping(CommitFile::fieldsOf, Collectors.toList())));
        List<Object> fields = new ArrayList<>(
                List.of(Relation.boxed(stats), false, Relation.boxed(commit.extra()), commit.operation()));
        if (!action.equals(Action.REPLACE_COMMIT)) {
            return COMMIT.toContainer(fields);
        }
        Map<String, List<String>> replaced = commit.replaced().stream()
                .sorted()
                .collect(Collectors.groupingBy(
                        GroupId::partition, TreeMap::new, Collectors.mapping(GroupId::fileId, Collectors.toList())));
        fields.add(Relation.boxed(replaced));
        return REPLACE_COMMIT.toContainer(fields);
    }

    private static List<Object> fieldsOf(WriteStat stat) {
        GroupId group = stat.group();
        return List.of(
                group.fileId(),
                stat.path(),
                group.partition(),
                stat.previousCommit().orElse("null"),
                stat.rows(),
                stat.inserts(),
                stat.updates(),
                stat.deletes(),
                stat.length(),
                stat.length(),
                0L);
    }
}
