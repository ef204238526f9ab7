package io.lakehouse.storage.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.Failures;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.write.WriteSession;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WeReadReferenceTest {
    private static final Schema BY_ID = Reference.SCHEMA.select(Writes.ID.name());
    private static final Schema BY_AMOUNT = Reference.SCHEMA.select(Writes.AMOUNT.name());

    @TempDir
    Path directory;

    private TestTable ours;
    private Table theirs;

    @BeforeEach
    void createTable() {
        ours = new TestTable(directory);
        theirs = Reference.createPartitioned(ours.location(), Map.of("write.delete.mode", "merge-on-read"));
    }

    private DataFile append(int... ids) {
        DataFile file = Reference.dataFile(theirs, ids);
        theirs.newAppend().appendFile(file).commit();
        return file;
    }

    private void addDeletes(DeleteFile deletes) {
        theirs.newRowDelta().addDeletes(deletes).commit();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zstd", "snappy", "uncompressed"})
    void manifestsInEveryCodec(String codec) {
        theirs.updateProperties()
                .set("write.avro.compression-codec", codec)
                .set("write.manifest.compression-codec", codec)
                .set("write.metadata.compression-codec", "gzip")
                .commit();
        append(1);
        ours.insert(2);
        append(3);
        ours.assertBothRead(1, 2, 3);
        assertThat(ours.metadataFile("v4.gz.metadata.json")).exists();
    }

    @Test
    void positionDeletesHitTheirOwnCommitAndEqualityDeletesDoNot() {
        append(1, 2);
        DataFile fresh = Reference.dataFile(theirs, 3, 2);
        theirs.newRowDelta()
                .addRows(fresh)
                .addDeletes(Reference.firstRowDeletes(theirs, fresh))
                .addDeletes(Reference.equalityDeletes(theirs, 0, BY_ID, List.of(List.of(2))))
                .commit();
        ours.assertBothRead(1, 2);
    }

    @Test
    void equalityDeletesStayInTheirPartitionUnlessTheirSpecHasNone() {
        append(1, 2);
        append(101, 102);
        addDeletes(Reference.equalityDeletes(theirs, 0, BY_ID, List.of(List.of(1), List.of(101))));
        ours.assertBothRead(2, 101, 102);
        theirs.updateSpec().removeField(Writes.PART.name()).commit();
        addDeletes(Reference.equalityDeletes(theirs, 0, BY_ID, List.of(List.of(102))));
        ours.assertBothRead(2, 101);
        assertThat(select(Filter.equal(Writes.PART, 1))).containsExactly(101);
    }

    @Test
    void equalityDeletesMatchNullsAndOutliveTheirColumn() {
        ours.insert(List.of(Arrays.asList(1, 0, null), List.of(2, 0, 5), List.of(3, 0, 6)));
        theirs.refresh();
        addDeletes(Reference.equalityDeletes(
                theirs, 0, BY_AMOUNT, List.of(Collections.singletonList(null), List.of(100))));
        addDeletes(Reference.equalityDeletes(theirs, 0, BY_AMOUNT, List.of(List.of(5))));
        ours.assertBothRead(3);
        theirs.updateSchema()
                .updateColumn(Writes.AMOUNT.name(), Types.LongType.get())
                .commit();
        assertThat(ours.ids()).containsExactly(3);
        theirs.updateSchema().deleteColumn(Writes.AMOUNT.name()).commit();
        assertThat(ours.ids()).containsExactly(3);
    }

    @Test
    void anEqualityDeleteByAMemberTakesANullStructForANullMember() {
        Types.StructType point = Types.StructType.of(
                Types.NestedField.optional(5, "x", Types.IntegerType.get()),
                Types.NestedField.optional(6, "y", Types.IntegerType.get()));
        theirs.updateSchema().addColumn("point", point).commit();
        ours.insert(List.of(
                Arrays.asList(1, 0, 0, null),
                List.of(2, 0, 0, Arrays.asList(null, null)),
                List.of(3, 0, 0, List.of(7, 8)),
                List.of(4, 0, 0, List.of(7, 9))));
        theirs.refresh();
        List<List<Object>> keys = List.of(List.of(Arrays.asList(null, null)), List.of(List.of(7, 8)));
        addDeletes(Reference.equalityDeletes(theirs, 0, theirs.schema().select("point"), keys, 5, 6));
        assertThat(ours.ids()).containsExactly(4);
    }

    @Test
    void theOtherColumnsOfAnEqualityDeleteMeanNothing() {
        append(1, 2);
        addDeletes(Reference.equalityDeletes(theirs, 0, Reference.SCHEMA, List.of(List.of(1, 0, 999))));
        assertThat(select(Filter.equal(Writes.AMOUNT, 0))).containsExactly(2);
    }

    @Test
    void compactionFoldsEqualityDeletesInAndDropsThem() {
        append(1, 2, 3);
        addDeletes(Reference.equalityDeletes(theirs, 0, BY_ID, List.of(List.of(1))));
        ours.delete(2);
        ours.assertBothRead(3);
        ours.optimize();
        ours.assertBothRead(3);
        assertThat(ours.inspect("files", "content")).containsExactly(0);
    }

    @Test
    void aVectorTakesInOlderPositionDeletesAndASharedFileStays() {
        addDeletes(Reference.firstRowDeletes(theirs, append(1, 2, 3), append(4, 5)));
        ours.set("format-version", "3");
        ours.delete(2);
        ours.assertBothRead(3, 5);
        assertThat(ours.inspect("files", "record_count")).containsExactlyInAnyOrder(3L, 2L, 2L, 2L);
    }

    @Test
    void weExtendTheirVectorAndTheyCompactOurManifests() throws IOException {
        theirs.updateProperties().set("format-version", "3").commit();
        DataFile file = append(1, 2, 3);
        OutputFileFactory files = OutputFileFactory.builderFor(theirs, 0, 0)
                .format(FileFormat.PUFFIN)
                .build();
        BaseDVFileWriter vectors = new BaseDVFileWriter(files, path -> null);
        try (vectors) {
            vectors.delete(file.location(), 0, theirs.spec(), file.partition());
        }
        addDeletes(vectors.result().deleteFiles().get(0));
        ours.delete(2);
        ours.insert(4);
        List<List<Object>> lineage = ours.lineage();
        theirs.rewriteManifests().clusterBy(any -> 0).commit();
        theirs.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
        ours.assertBothRead(3, 4);
        assertThat(ours.lineage()).containsExactlyInAnyOrderElementsOf(lineage);
    }

    @Test
    void theirCommitsConflictWithOursOnlyWhereTheyOverlap() {
        DataFile first = append(1, 2);
        append(101, 102);
        WriteSession overlapping = ours.session();
        Writes.delete(overlapping, Filter.equal(Writes.ID, 2));
        WriteSession apart = ours.session();
        Writes.delete(apart, Filter.equal(Writes.ID, 102));
        addDeletes(Reference.equalityDeletes(theirs, 0, BY_ID, List.of(List.of(1))));
        Failures.assertFails(ErrorCode.COMMIT_CONFLICT, first.location(), overlapping::commit);
        apart.commit();
        ours.assertBothRead(2, 101);
    }

    private List<Object> select(Filter filter) {
        return Scans.rows(Scan.read(new ScanRequest(ours.load().snapshot(), List.of(Writes.ID), filter))).stream()
                .map(row -> row.get(0))
                .toList();
    }
}
