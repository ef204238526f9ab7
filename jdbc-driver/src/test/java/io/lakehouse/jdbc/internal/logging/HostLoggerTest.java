package io.lakehouse.jdbc.internal.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;

class HostLoggerTest {
    @Test
    void ourOwnLoggersHaveEveryLevel() throws NoSuchMethodException {
        assertThat(passedOnBy("io.lakehouse.jdbc.LakehouseConnection")).containsExactly("trace", "debug", "info");
    }

    @Test
    void theHttpClientDoesNotPrintItsRequests() throws NoSuchMethodException {
        assertThat(passedOnBy("io.lakehouse.shaded.org.apache.hc.client5.http.wire"))
                .containsExactly("info");
        assertThat(passedOnBy("software.amazon.awssdk.request")).containsExactly("info");
    }

    /** The host has every level turned on. */
    private static List<String> passedOnBy(String name) throws NoSuchMethodException {
        Queue<SubstituteLoggingEvent> events = new ArrayDeque<>();
        Logger host = new EventRecordingLogger(new SubstituteLogger(name, events, false), events);
        Logger logger = new HostLogger(name, host, Logger.class);
        logger.trace("trace");
        logger.atDebug().log("debug");
        logger.info("info");
        return events.stream().map(SubstituteLoggingEvent::getMessage).toList();
    }
}
