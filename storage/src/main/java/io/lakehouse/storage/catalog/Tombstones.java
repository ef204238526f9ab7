package io.lakehouse.storage.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ForwardingStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.Traffic;
import java.util.concurrent.Executor;

/** The file that marks a directory's table as dropped, where directories cannot be moved. It holds its bin's name. */
final class Tombstones {
    private static final String FILE = ".dropped";

    private Tombstones() {}

    static String in(String directory) {
        return Locations.child(directory, FILE);
    }

    static boolean marks(ObjectStore store, String directory) {
        return store.stat(in(directory)).isPresent();
    }

    /** The store for one table, through which no commit succeeds once the table is dropped. */
    static ObjectStore guarding(ObjectStore store, String directory) {
        return new Guard(store, directory);
    }

    private static final class Guard extends ForwardingStore {
        private final ObjectStore store;
        private final String directory;

        Guard(ObjectStore store, String directory) {
            this.store = store;
            this.directory = directory;
        }

        @Override
        protected ObjectStore storeFor(String location) {
            return store;
        }

        /** A commit that is overtaken by the drop may be missing from the files that go to the trash. */
        @Override
        public boolean putIfAbsent(String location, byte[] content) {
            if (marks(store, directory)) {
                throw new LakehouseException(
                        ErrorCode.COMMIT_CONFLICT,
                        "Could not commit to " + directory + ": a concurrent transaction dropped or renamed the table");
            }
            if (!store.putIfAbsent(location, content)) {
                return false;
            }
            try {
                if (!marks(store, directory)) {
                    return true;
                }
            } catch (LakehouseException e) {
                throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, e.getMessage(), e);
            }
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, directory + " was dropped during the commit");
        }

        @Override
        public Executor background() {
            return store.background();
        }

        @Override
        public Traffic traffic() {
            return store.traffic();
        }

        /** Tables are loaded anew for each statement, and what is cached for one may have its store in the key. */
        @Override
        public boolean equals(Object other) {
            return other instanceof Guard guard && store.equals(guard.store) && directory.equals(guard.directory);
        }

        @Override
        public int hashCode() {
            return directory.hashCode();
        }
    }
}
