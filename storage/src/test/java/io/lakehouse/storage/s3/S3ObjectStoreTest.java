package io.lakehouse.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.ObjectStoreContract;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.testing.S3Server;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class S3ObjectStoreTest extends ObjectStoreContract {
    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @AutoClose
    private final ObjectStores stores = new ObjectStores(SERVER.options());

    private final String bucket = SERVER.newBucket();

    @Override
    protected ObjectStore newStore() {
        return stores.store();
    }

    @Override
    protected String at(String name) {
        return "s3://" + bucket + "/root/" + name;
    }

    @Test
    void hadoopsSchemesNameTheSameFiles() {
        store.replace(at("d/file"), new byte[] {7});
        for (String scheme : List.of("s3a", "s3n")) {
            String directory = at("d").replaceFirst("s3", scheme);
            assertThat(store.readAll(directory + "/file")).containsExactly(7);
            assertThat(store.canonical(directory + "/")).isEqualTo(at("d"));
            assertThat(store.list(directory).files())
                    .extracting(StoredObject::location)
                    .containsExactly(directory + "/file");
        }
    }

    @Test
    void googlesSchemeIsOnlyRead() {
        store.replace(at("file"), new byte[] {7});
        String location = at("file").replaceFirst("s3", "gs");
        assertThat(store.readAll(location)).containsExactly(7);
        for (Runnable write : List.<Runnable>of(
                () -> store.create(location),
                () -> store.delete(location),
                () -> store.putIfAbsent(location, new byte[1]))) {
            assertThatThrownBy(write::run).hasFieldOrPropertyWithValue("code", ErrorCode.READ_ONLY);
        }
    }

    @Test
    void aFileIsReplacedOnlyInTheVersionThatWasSeen() {
        store.replace(at("lease"), new byte[] {1});
        StoredObject seen = store.stat(at("lease")).orElseThrow();
        assertThat(store.replaceIfUnchanged(seen, new byte[] {2})).isTrue();
        assertThat(store.replaceIfUnchanged(seen, new byte[] {3})).isFalse();
        assertThat(store.readAll(at("lease"))).containsExactly(2);
        store.delete(at("lease"));
        assertThat(store.replaceIfUnchanged(seen, new byte[] {4})).isFalse();
    }

    @Test
    void aLocationThatNamesNoOneFileIsRefused() {
        assertThatThrownBy(() -> store.readAll(at("a/../b"))).hasMessageContaining("has . or .. in its path");
        assertThatThrownBy(() -> store.readAll("s3://")).hasMessageContaining("names no bucket");
        assertThatThrownBy(() -> store.readAll("s3://key:hush/hush@bucket/file"))
                .hasMessageContaining("cannot hold keys")
                .hasMessageNotContaining("hush");
    }
}
