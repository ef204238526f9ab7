package io.lakehouse.execution.function.json;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A path to one value inside another, such as {@code $.items[0]['unit price']}. Its arrays count from 0. */
record JsonPath(List<Step> steps) {
    private static final Pattern START = Pattern.compile("\\s*(?:(?:lax|strict)\\s+)?\\$");
    private static final Pattern STEP =
            Pattern.compile("\\.([^.\\[\"*]+)|\\.\"([^\"]*)\"|\\[\"([^\"]*)\"\\]|\\['([^']*)'\\]|\\[(\\d{1,9})\\]");

    /** A field's name, or else an array's index. */
    record Step(@Nullable String field, int index) {}

    static JsonPath parse(String text) {
        Matcher start = START.matcher(text);
        if (!start.lookingAt()) {
            throw invalid(text);
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int position = start.end(); position < text.length(); position = step.end()) {
            if (!step.find(position) || step.start() != position) {
                throw invalid(text);
            }
            String field = IntStream.range(1, step.groupCount())
                    .mapToObj(step::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            steps.add(new Step(field, field == null ? Integer.parseInt(step.group(step.groupCount())) : 0));
        }
        return new JsonPath(steps);
    }

    private static LakehouseException invalid(String text) {
        return Kernels.invalid(
                "Invalid JSON path '" + Kernels.abbreviate(text) + "': expected a form such as $.items[0].name");
    }

    @Nullable
    Variant find(Variant root) {
        Variant value = root;
        for (Step step : steps) {
            String field = step.field();
            value = field == null ? value.element(step.index()) : value.field(field);
            if (value == null) {
                return null;
            }
        }
        return value;
    }
}
