package io.lakehouse.planner.session;

import com.fasterxml.jackson.core.util.BufferRecyclers;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.slf4j.LoggerFactory;

/**
 * The values that libraries leave on whichever thread calls them. On a thread of the application's they would keep the
 * driver's class loader alive for as long as that thread lives. Each library makes its value again when it needs it.
 */
@SuppressWarnings("deprecation") // Jackson still keeps its buffers in BufferRecyclers.
public final class LibraryThreadLocals {
    private static final List<ThreadLocal<?>> ALL = Stream.of(
                    Optional.<ThreadLocal<?>>of(RelMetadataQueryBase.THREAD_PROVIDERS),
                    hidden(Schema.class, "VALIDATE_NAMES"),
                    hidden(BufferRecyclers.class, "_recyclerRef"))
            .flatMap(Optional::stream)
            .toList();

    private LibraryThreadLocals() {}

    /** Call when the engine hands the thread back to the application. */
    public static void clear() {
        for (ThreadLocal<?> local : ALL) {
            local.remove();
        }
    }

    /** Empty if the application has chosen a version of the library that lacks the field. */
    private static Optional<ThreadLocal<?>> hidden(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return Optional.of((ThreadLocal<?>) field.get(null));
        } catch (ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(LibraryThreadLocals.class).debug("Cannot reach {}.{}", owner.getName(), name, e);
            return Optional.empty();
        }
    }
}
