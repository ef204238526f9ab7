package io.lakehouse.storage.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every object store must do. Each store's test extends this. */
public abstract class ObjectStoreContract {
    protected ObjectStore store;

    protected abstract ObjectStore newStore();

    /** A location below a directory that is empty when a test starts. */
    protected abstract String at(String name);

    @BeforeEach
    void openStore() {
        store = newStore();
    }

    @Test
    void aFileIsDeletedOnlyIfItIsTheOneThatWasListed() {
        store.replace(at("d/kept"), "old".getBytes(UTF_8));
        store.replace(at("d/same"), "old".getBytes(UTF_8));
        List<StoredObject> listed = store.listRecursively(at("d"));
        store.replace(at("d/kept"), "newer".getBytes(UTF_8));

        listed.forEach(store::deleteIfUnchanged);
        assertThat(store.list(at("d")).files()).extracting(StoredObject::name).containsExactly("kept");

        store.deleteDirectory(at("d"));
        listed.forEach(store::deleteIfUnchanged);
        assertThat(store.listRecursively(at("d"))).isEmpty();
    }

    @Test
    void exactlyOneRacerWinsAndItsContentStays() throws Exception {
        int racers = 8;
        ExecutorService pool = Executors.newFixedThreadPool(racers);
        try {
            for (int round = 0; round < 10; round++) {
                String location = at("race/" + round);
                CyclicBarrier start = new CyclicBarrier(racers);
                List<Callable<Boolean>> attempts = new ArrayList<>();
                for (int racer = 0; racer < racers; racer++) {
                    byte[] content = {(byte) racer};
                    attempts.add(() -> {
                        start.await();
                        return store.putIfAbsent(location, content);
                    });
                }
                List<Boolean> outcomes = new ArrayList<>();
                for (Future<Boolean> outcome : pool.invokeAll(attempts)) {
                    outcomes.add(outcome.get());
                }
                assertThat(outcomes).containsOnlyOnce(true);
                assertThat(store.readAll(location)).containsExactly(outcomes.indexOf(true));
            }
        } finally {
            pool.shutdown();
        }
        assertThat(store.list(at("race")).files()).hasSize(10);
    }

    @Test
    void anUnfinishedFileIsDiscarded() {
        try (OutputFile file = store.create(at("a/b/unfinished"))) {
            file.write(new byte[10], 0, 10);
        }
        try (OutputFile file = store.create(at("a/b/finished"))) {
            file.write(new byte[700_000], 0, 700_000);
            file.finish();
        }
        assertThat(store.listRecursively(at("a")))
                .extracting(StoredObject::name)
                .containsExactly("finished");
        assertThat(store.readAll(at("a/b/finished"))).hasSize(700_000);
    }

    @Test
    void anEmptyFileTakesItsNameOnce() {
        assertThat(store.putIfAbsent(at("empty"), new byte[0])).isTrue();
        assertThat(store.putIfAbsent(at("empty"), new byte[0])).isFalse();
        assertThat(store.readAll(at("empty"))).isEmpty();
        assertThat(store.stat(at("empty")).orElseThrow().length()).isZero();
        try (InputFile file = store.open(at("empty"))) {
            assertThat(file.length()).isZero();
        }
    }

    @Test
    void whatIsMissingIsEmptyOrNotFound() {
        assertThat(store.stat(at("absent"))).isEmpty();
        assertThat(store.list(at("absent")).isEmpty()).isTrue();
        assertThat(store.listRecursively(at("absent"))).isEmpty();
        assertThat(store.isDirectory(at("absent"))).isFalse();
        store.delete(at("absent"));
        store.deleteDirectory(at("absent"));
        for (Runnable read : List.<Runnable>of(() -> store.readAll(at("absent")), () -> store.open(at("absent")))) {
            assertThatThrownBy(read::run)
                    .hasMessageContaining(at("absent"))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.FILE_NOT_FOUND);
        }
    }

    @Test
    void anyRangeOfALargeFileReadsBack() {
        Random random = new Random(1);
        byte[] content = new byte[(9 << 20) + 12_345];
        random.nextBytes(content);
        try (OutputFile file = store.create(at("large"))) {
            file.write(content, 0, 1000);
            file.write(content, 1000, content.length - 1000);
            assertThat(file.position()).isEqualTo(content.length);
            file.finish();
        }
        try (InputFile file = store.open(at("large"))) {
            assertThat(file.length()).isEqualTo(content.length);
            file.prefetch(List.of(new ByteRange(5, 70_000), new ByteRange(3 << 20, 4 << 20), new ByteRange(-1, 1)));
            for (int i = 0; i < 30; i++) {
                int length = random.nextInt(300_000);
                int start = i == 0 ? 0 : i == 1 ? content.length - length : random.nextInt(content.length - length);
                byte[] read = new byte[3 + length];
                file.readFully(start, read, 3, length);
                assertThat(Arrays.mismatch(read, 3, read.length, content, start, start + length))
                        .isEqualTo(-1);
            }
            assertThatThrownBy(() -> file.readFully(content.length - 1, new byte[2], 0, 2))
                    .hasMessageContaining(at("large"))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.CORRUPT_DATA);
        }
    }

    @Test
    void aReplacedFileIsReadAnew() {
        for (byte value = 1; value <= 2; value++) {
            store.replace(at("file"), new byte[] {value});
            assertThat(store.readAll(at("file"))).containsExactly(value);
            assertThat(store.readAll(store.stat(at("file")).orElseThrow())).containsExactly(value);
            try (InputFile file = store.open(at("file"))) {
                byte[] read = new byte[1];
                file.readFully(0, read, 0, 1);
                assertThat(read).containsExactly(value);
            }
        }
        try (OutputFile abandoned = store.createReplacing(at("file"))) {
            abandoned.write(new byte[5], 0, 5);
        }
        assertThat(store.readAll(at("file"))).containsExactly(2);
    }

    @Test
    void namesAreKeptAsTheyAreWritten() {
        List<String> names = List.of("100%", "a b", "a%20b", "a+b", "k=v&w?#", "x<y>'\"", "東京");
        names.forEach(name -> store.replace(at("odd/" + name + "/" + name), name.getBytes(UTF_8)));
        assertThat(store.list(at("odd")).directories()).isEqualTo(names);
        for (String name : names) {
            StoredObject file = store.list(at("odd/" + name)).files().get(0);
            assertThat(file.location()).isEqualTo(at("odd/" + name + "/" + name));
            store.copy(file, at("copy"));
            assertThat(store.readAll(at("copy"))).asString(UTF_8).isEqualTo(name);
        }
        store.deleteAll(store.listRecursively(at("odd")).stream()
                .map(StoredObject::location)
                .toList());
        assertThat(store.listRecursively(at("odd"))).isEmpty();
    }

    @Test
    void aDirectoryHoldsOnlyWhatIsBelowIt() {
        for (String name : List.of("t/b", "t/a", "t/c/d", "t/e", "t2/kept", "t.kept")) {
            store.replace(at(name), new byte[2]);
        }
        store.createDirectory(at("t/made"));

        assertThat(store.isDirectory(at("t/made"))).isTrue();
        assertThat(store.list(at("t/made")).isEmpty()).isTrue();
        assertThat(store.isDirectory(at("t/a"))).isFalse();
        assertThat(store.stat(at("t"))).isEmpty();
        assertThat(store.list(at("t")).directories()).containsExactly("c", "made");
        assertThat(store.list(at("t")).files()).extracting(StoredObject::name).containsExactly("a", "b", "e");
        assertThat(store.listRecursively(at("t")))
                .extracting(StoredObject::name)
                .containsExactlyInAnyOrder("a", "b", "d", "e");
        Listing part = store.listAfter(at("t"), "a", 2);
        assertThat(part.files()).extracting(StoredObject::name).containsExactly("b");
        assertThat(part.directories()).containsExactly("c");

        store.deleteDirectory(at("t"));
        assertThat(store.isDirectory(at("t"))).isFalse();
        assertThat(store.listRecursively(at(""))).extracting(StoredObject::name).containsOnly("kept", "t.kept");
    }
}
