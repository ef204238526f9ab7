package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.bitmap.PositionSet;
import java.util.OptionalLong;
import java.util.Set;

enum NoDeletes implements Deletes {
    INSTANCE;

    @Override
    public Set<String> identity() {
        return Set.of();
    }

    @Override
    public OptionalLong exactCount() {
        return OptionalLong.of(0);
    }

    @Override
    public PositionSet positions() {
        return new PositionSet();
    }
}
