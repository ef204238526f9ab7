package io.lakehouse.storage.bitmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

class PositionSetTest {
    private static final long BOUNDARY = 1L << 32;
    private static final List<Long> POSITIONS = List.of(0L, 63L, 64L, 1L << 31, BOUNDARY - 1, BOUNDARY + 2);

    private final PositionSet set = new PositionSet();

    @BeforeEach
    void fill() {
        POSITIONS.forEach(set::add);
    }

    @Test
    void writesThePortableFormAndReadsItBack() throws IOException {
        byte[] bytes = set.serialize();
        Roaring64NavigableMap reference = new Roaring64NavigableMap();
        reference.deserializePortable(new DataInputStream(new ByteArrayInputStream(bytes)));
        List<Long> read = new ArrayList<>();
        PositionSet.deserialize(bytes, 0, bytes.length).forEach(read::add);

        assertThat(reference.stream().boxed()).isEqualTo(POSITIONS);
        assertThat(read).isEqualTo(POSITIONS);
    }

    @Test
    void refusesEveryTruncation() {
        byte[] bytes = set.serialize();
        IntStream.range(0, bytes.length)
                .forEach(length -> assertThatThrownBy(() -> PositionSet.deserialize(bytes, 0, length))
                        .hasMessageContaining("damaged"));
    }

    @Test
    void positionPastTheEndDoesNotStandInForALiveRow() {
        PositionSet deleted = new PositionSet();
        LongStream.of(0, 2).forEach(deleted::add);
        assertThat(deleted.isEverythingBelow(2)).isFalse();

        deleted.add(1);
        assertThat(deleted.isEverythingBelow(3)).isTrue();
    }

    @Test
    void takesARangeOfAnArrayInAnyOrder() {
        PositionSet taken = new PositionSet();
        taken.addAll(new long[] {9, BOUNDARY + 2, 64, 0, 64, BOUNDARY - 1, 1L << 31, 63, 7}, 1, 8);
        List<Long> read = new ArrayList<>();
        taken.forEach(read::add);

        assertThat(read).isEqualTo(POSITIONS);
    }

    @Test
    void countsThePositionsBelowAnyEnd() {
        for (long position : POSITIONS) {
            assertThat(set.countBelow(position)).isEqualTo(POSITIONS.indexOf(position));
            assertThat(set.countBelow(position + 1)).isEqualTo(POSITIONS.indexOf(position) + 1);
        }
    }

    @Test
    void expandsAnyRangeToBits() {
        assertThat(set.toBits(62, 2)).containsExactly(0b10);
        assertThat(set.toBits(1, 10)).containsExactly(0);
        assertThat(set.toBits(BOUNDARY - 2, 8)).containsExactly(0b10010);
    }
}
