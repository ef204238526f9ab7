package io.lakehouse.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.io.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CachedInputFileTest {
    private static final int MB = 1 << 20;
    private static final byte[] CONTENT = new byte[20 * MB];

    static {
        new Random(1).nextBytes(CONTENT);
    }

    private final List<ByteRange> requests = new ArrayList<>();
    private boolean failing;

    @Test
    void nearRangesShareARequestAndLongOnesAreCut() {
        InputFile file = open(new BlockCache(1024 * MB));
        file.prefetch(List.of(range(1, 2), range(0, 0.5), range(6, 16)));
        assertThat(requests).containsExactly(range(0, 2), range(6, 14), range(14, 16));

        check(file, 100, MB);
        check(file, 7 * MB, 8 * MB);
        assertThat(requests).hasSize(3);
    }

    @Test
    void aReaderThatMovesOnIsFetchedForInFewRequests() {
        InputFile file = open(new BlockCache(1024 * MB));
        for (int position = 0; position < CONTENT.length; position += MB / 16) {
            check(file, position, MB / 16);
        }
        assertThat(requests).hasSizeLessThanOrEqualTo(5);
        assertThat(requests.stream().mapToLong(ByteRange::length).sum()).isEqualTo(CONTENT.length);
    }

    @Test
    void aCacheOfAnySizeKeepsItsBoundAndGivesTheRightBytes() {
        Random random = new Random(2);
        for (int capacity : List.of(0, 100_000, 3 * MB)) {
            BlockCache cache = new BlockCache(capacity);
            InputFile file = open(cache);
            for (int i = 0; i < 50; i++) {
                int position = random.nextInt(CONTENT.length - MB);
                file.prefetch(List.of(new ByteRange(position, position + random.nextInt(MB))));
                check(file, position + random.nextInt(MB / 2), random.nextInt(MB / 2));
                assertThat(cache.size()).isLessThanOrEqualTo(capacity);
            }
        }
    }

    @Test
    void aFailureReachesOnlyTheReaderAndIsNotCached() {
        InputFile file = open(new BlockCache(1024 * MB));
        failing = true;
        file.prefetch(List.of(range(0, 1)));
        assertThatThrownBy(() -> check(file, 0, 10)).hasMessage("Injected");
        failing = false;
        check(file, 0, MB);
    }

    private InputFile open(BlockCache cache) {
        RemoteFile file = new RemoteFile("file", "tag", CONTENT.length);
        return new CachedInputFile("file", file, this::fetch, cache, Runnable::run, Runnable::run);
    }

    private void fetch(RangeSource.Receiver receiver) {
        if (failing) {
            throw new LakehouseException(ErrorCode.IO, "Injected");
        }
        ByteRange range = new ByteRange(receiver.position(), receiver.end());
        requests.add(range);
        try {
            receiver.receive(new ByteArrayInputStream(CONTENT, (int) range.start(), (int) range.length()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(InputFile file, int position, int length) {
        byte[] read = new byte[length];
        file.readFully(position, read, 0, length);
        assertThat(Arrays.mismatch(read, 0, length, CONTENT, position, position + length))
                .isEqualTo(-1);
    }

    private static ByteRange range(double startMegabytes, double endMegabytes) {
        return new ByteRange((long) (startMegabytes * MB), (long) (endMegabytes * MB));
    }
}
