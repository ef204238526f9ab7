package io.lakehouse.cli.editor;

import java.util.List;
import java.util.Map;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.impl.CompletionMatcherImpl;

/** Offers only what starts with the typed letters. JLine would go on to guess at typing errors, and replace them. */
final class PrefixMatcher extends CompletionMatcherImpl {
    @Override
    protected void defaultMatchers(
            Map<LineReader.Option, Boolean> options,
            boolean prefix,
            CompletingParsedLine line,
            boolean caseInsensitive,
            int errors,
            String originalGroupName) {
        String typed = line.word();
        matchers = List.of(simpleMatcher(name -> name.regionMatches(true, 0, typed, 0, typed.length())));
        exact = typed::equalsIgnoreCase;
    }
}
