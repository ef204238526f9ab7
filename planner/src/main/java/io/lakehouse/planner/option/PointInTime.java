package io.lakehouse.planner.option;

import io.lakehouse.storage.text.TemporalText;
import java.time.Instant;
import java.time.ZoneId;

/** A timestamp given as an option, which means an instant once the session's zone is known. */
public record PointInTime(TemporalText.Parsed written) {
    public Instant toInstant(ZoneId sessionZone) {
        ZoneId zone = written.zone();
        return written.dateTime().atZone(zone == null ? sessionZone : zone).toInstant();
    }
}
