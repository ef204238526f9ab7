package io.lakehouse.planner.optimizer.scalar;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Small list operations that plan rewriting uses throughout. Plain loops, which cost a cold JVM less than streams. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }

    public static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> mapper) {
        List<R> mapped = new ArrayList<>(list.size());
        for (T element : list) {
            mapped.add(mapper.apply(element));
        }
        return mapped;
    }

    public static <T> List<T> filter(List<T> list, Predicate<? super T> test) {
        List<T> kept = new ArrayList<>(list.size());
        for (T element : list) {
            if (test.test(element)) {
                kept.add(element);
            }
        }
        return kept;
    }

    public static <T> boolean any(List<T> list, Predicate<? super T> test) {
        for (T element : list) {
            if (test.test(element)) {
                return true;
            }
        }
        return false;
    }

    public static <T> boolean all(List<T> list, Predicate<? super T> test) {
        return !any(list, test.negate());
    }

    /** The first of each group of equal elements, in order. */
    public static <T> List<T> distinct(List<T> list) {
        // Comparing two trees stops at their first difference, where hashing would read all of both.
        if (list.size() < 2 || (list.size() == 2 && !list.get(0).equals(list.get(1)))) {
            return list;
        }
        return new ArrayList<>(new LinkedHashSet<>(list));
    }

    public static <T, R> List<R> flatMap(List<T> list, Function<? super T, List<? extends R>> mapper) {
        List<R> mapped = new ArrayList<>();
        for (T element : list) {
            mapped.addAll(mapper.apply(element));
        }
        return mapped;
    }

    /**
     * Whether two lists of one size hold the very same objects, which is how a rewrite tells that it changed nothing.
     */
    public static <T> boolean sameInstances(List<T> first, List<T> second) {
        for (int i = 0; i < first.size(); i++) {
            if (first.get(i) != second.get(i)) {
                return false;
            }
        }
        return true;
    }
}
