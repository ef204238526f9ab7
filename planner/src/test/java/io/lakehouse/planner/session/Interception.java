package io.lakehouse.planner.session;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes an object that acts as another, but for one method. */
final class Interception {
    private Interception() {}

    /** The replacement is given the original call, and may make it or not. */
    static <T> T around(Class<T> type, T original, String methodName, Function<Supplier<Object>, Object> replacement) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Supplier<Object> call = () -> {
                        try {
                            return method.invoke(original, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause() instanceof RuntimeException failure
                                    ? failure
                                    : new IllegalStateException(e);
                        } catch (IllegalAccessException e) {
                            throw new IllegalStateException(e);
                        }
                    };
                    return method.getName().equals(methodName) ? replacement.apply(call) : call.get();
                }));
    }
}
