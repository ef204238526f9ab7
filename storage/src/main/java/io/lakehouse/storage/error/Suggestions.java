package io.lakehouse.storage.error;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user most likely meant. */
public final class Suggestions {
    /** Comparing costs the product of the lengths, and nobody mistypes a longer name. */
    private static final int MAX_LENGTH = 256;

    private Suggestions() {}

    /** A sentence to append to an error message, with its leading space, or nothing if no name is close. */
    public static String didYouMean(String typed, Collection<String> known) {
        return nearest(typed, known)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    /** The known name fewest edits away, ignoring case, unless more than about a third of it would change. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        if (typed.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        String wanted = typed.toLowerCase(Locale.ROOT);
        int bestDistance = Math.max(2, wanted.length() / 3) + 1;
        String best = null;
        for (String candidate : known) {
            if (candidate.length() - wanted.length() >= bestDistance) {
                continue;
            }
            int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
            if (distance < bestDistance && distance < candidate.length()) {
                bestDistance = distance;
                best = candidate;
            }
        }
        return Optional.ofNullable(best);
    }

    private static int distance(String left, String right) {
        int[] costs = new int[right.length() + 1];
        for (int j = 0; j < costs.length; j++) {
            costs[j] = j;
        }
        for (int i = 1; i <= left.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j < costs.length; j++) {
                int substitution = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(substitution, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[right.length()];
    }
}
