package io.lakehouse.testing.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Failures that await requests, and the record of what was asked. Thread-safe. */
public final class Faults {
    private final List<Planned> planned = new ArrayList<>();
    private final List<Received> log = new ArrayList<>();

    /** Answers in the server's place. It may have the server carry out the request, any number of times. */
    @FunctionalInterface
    public interface Fault {
        Answer answer(Server server);
    }

    /** The server's own handling of the request. */
    @FunctionalInterface
    public interface Server {
        Answer handle();
    }

    private record Planned(Pattern line, Fault fault) {}

    /** The request never reaches the server. */
    public static Fault instead(Answer answer) {
        return server -> answer;
    }

    /** The server carries the request out, and its reply is lost. */
    public static Fault after(Answer answer) {
        return server -> {
            server.handle();
            return answer;
        };
    }

    /** Each fault strikes one of the next requests whose {@linkplain Received#line line} matches. */
    public synchronized void inject(String line, int times, Fault fault) {
        planned.addAll(Collections.nCopies(times, new Planned(Pattern.compile(line), fault)));
    }

    /** The number of faults that have not struck. */
    public synchronized int pending() {
        return planned.size();
    }

    /** Forgets the faults and the requests so far. */
    public synchronized void clear() {
        planned.clear();
        log.clear();
    }

    public synchronized List<Received> requests(String line) {
        return log.stream().filter(request -> request.line().matches(line)).toList();
    }

    synchronized Fault faultFor(Received request) {
        log.add(request);
        for (int i = 0; i < planned.size(); i++) {
            if (planned.get(i).line().matcher(request.line()).matches()) {
                return planned.remove(i).fault();
            }
        }
        return Server::handle;
    }
}
