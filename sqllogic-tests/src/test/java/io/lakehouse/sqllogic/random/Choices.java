package io.lakehouse.sqllogic.random;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The seeded decisions of a generator. */
final class Choices {
    final Random random;

    Choices(long seed) {
        random = new Random(seed);
    }

    boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T of(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    String of(String... options) {
        return of(List.of(options));
    }

    ValueKind kind() {
        return of(List.of(ValueKind.values()));
    }

    /** Between one and {@code most} items. */
    <T> List<T> some(int most, Supplier<T> item) {
        return Stream.generate(item).limit(1L + below(most)).toList();
    }
}
