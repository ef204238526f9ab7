package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array or struct that keeps its engine form, so that binding it to a parameter loses nothing. */
public abstract sealed class NestedValue permits SqlArray, SqlStruct {
    final DataType type;
    final List<?> parts;
    final Presentation presentation;

    NestedValue(DataType type, List<?> parts, Presentation presentation) {
        this.type = type;
        this.parts = parts;
        this.presentation = presentation;
    }

    public final Parameter toParameter() {
        return new Parameter(type, parts);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof NestedValue nested && type.equals(nested.type) && parts.equals(nested.parts);
    }

    @Override
    public final int hashCode() {
        return parts.hashCode();
    }

    @Override
    public final String toString() {
        return ValueText.format(type, parts, presentation.zone());
    }
}
