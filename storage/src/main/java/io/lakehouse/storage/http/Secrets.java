package io.lakehouse.storage.http;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keys, tokens and passwords, to be blotted out of the messages of others, which may quote them. Thread-safe. */
public final class Secrets {
    private static final int MAX_REMEMBERED = 64;
    private static final int MAX_MESSAGE_LENGTH = 500;

    private final Deque<String> values = new ArrayDeque<>();
    private final Set<String> lasting = new HashSet<>();

    /** Remembers a secret of the connection's options. */
    public synchronized void keep(@Nullable String secret) {
        if (secret != null && !secret.isEmpty()) {
            lasting.addAll(List.of(secret, Request.encode(secret)));
        }
    }

    /** Tokens are renewed for as long as a connection lives, so the oldest are forgotten. */
    public synchronized void add(@Nullable String secret) {
        if (secret == null || secret.isEmpty()) {
            return;
        }
        for (String spelling : List.of(secret, Request.encode(secret))) {
            values.remove(spelling);
            values.addLast(spelling);
        }
        while (values.size() > MAX_REMEMBERED) {
            values.removeFirst();
        }
    }

    /** The text without any secret, on one line and cut to the length of a message. */
    public synchronized String hideIn(@Nullable String text) {
        List<String> longestFirst = new ArrayList<>(values);
        longestFirst.addAll(lasting);
        longestFirst.sort(Comparator.comparingInt(String::length).reversed());
        String hidden = text == null ? "" : text;
        for (String secret : longestFirst) {
            hidden = hidden.replace(secret, "***");
        }
        hidden = hidden.replaceAll("\\s+", " ").strip();
        return hidden.length() > MAX_MESSAGE_LENGTH ? hidden.substring(0, MAX_MESSAGE_LENGTH) + ".." : hidden;
    }
}
