package io.lakehouse.storage.work;

import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.slf4j.LoggerFactory;

/**
 * The values that libraries leave on whichever thread calls them. On a thread of the application's they would keep the
 * driver's class loader alive for as long as that thread lives. Each library makes its value again when it needs it.
 *
 * <p>Whoever starts to use a library registers its thread-locals, so that clearing loads no library.
 */
public final class LibraryThreadLocals {
    private static final Set<ThreadLocal<?>> ALL = new CopyOnWriteArraySet<>();

    private LibraryThreadLocals() {}

    public static void register(ThreadLocal<?> local) {
        ALL.add(local);
    }

    /** Does nothing if the application has chosen a version of the library that lacks the field. */
    public static void registerHidden(Class<?> owner, String staticField) {
        try {
            Field field = owner.getDeclaredField(staticField);
            field.setAccessible(true);
            register((ThreadLocal<?>) field.get(null));
        } catch (ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(LibraryThreadLocals.class)
                    .debug("Cannot reach {}.{}", owner.getName(), staticField, e);
        }
    }

    /** Call when the engine hands the thread back to the application. */
    public static void clear() {
        for (ThreadLocal<?> local : ALL) {
            local.remove();
        }
    }
}
