package io.lakehouse.jdbc.internal;

import io.lakehouse.jdbc.internal.logging.Logging;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.Locale;

/**
 * The JDK builds the {@code equals}, {@code hashCode} and {@code toString} of every record from a few shared method
 * handles, each of which remembers the last type that it was adapted to. That keeps the type's class loader alive.
 */
public final class RecordMethodCaches {
    private RecordMethodCaches() {}

    /** Makes them remember a class of the JDK's instead, by building those methods for one. */
    public static void displace() {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            MethodHandle getter = lookup.findVirtual(Locale.class, "getLanguage", MethodType.methodType(String.class));
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Locale.class, "language", getter);
            }
        } catch (Throwable e) {
            Logging.logger(RecordMethodCaches.class).debug("The JDK may keep the driver's class loader", e);
        }
    }
}
