package io.lakehouse.sqllogic.script;

import java.util.ArrayList;
import java.util.List;

/** Reads a {@code .test} file. docs/testing.md gives the form. */
final class ScriptParser {
    private static final String RESULTS_MARK = "----";

    private ScriptParser() {}

    static List<Step> parse(String text) {
        List<String> lines = text.lines().toList();
        List<Step> steps = new ArrayList<>();
        List<Step.Condition> conditions = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            String header = lines.get(next++).strip();
            if (header.startsWith("onlyif ") || header.startsWith("skipif ")) {
                conditions.add(new Step.Condition(header.split(" +", -1)[1], header.startsWith("onlyif")));
            } else if (!header.isEmpty() && !header.startsWith("#")) {
                int first = next;
                while (next < lines.size() && !lines.get(next).isEmpty()) {
                    next++;
                }
                steps.add(step(first, List.copyOf(conditions), header, lines.subList(first, next)));
                conditions.clear();
            }
        }
        return steps;
    }

    private static Step step(int line, List<Step.Condition> conditions, String header, List<String> body) {
        int mark = body.indexOf(RESULTS_MARK);
        String sql = String.join("\n", mark < 0 ? body : body.subList(0, mark));
        List<String> results = mark < 0 ? List.of() : body.subList(mark + 1, body.size());
        String[] words = header.split(" +", 3);
        String kind = words.length > 1 ? words[1] : "";
        String rest = words.length > 2 ? words[2] : "";
        boolean isStatement = words[0].equals("statement");
        boolean isQuery = words[0].equals("query");

        Step.Expectation expectation;
        if ((isStatement || isQuery) && kind.equals("error")) {
            expectation = new Step.Fails(rest.isEmpty() ? String.join("\n", results) : rest);
        } else if (isStatement && kind.equals("ok") && mark < 0) {
            expectation = new Step.Succeeds();
        } else if (isStatement && kind.equals("count") && mark < 0) {
            expectation = new Step.Changes(Long.parseLong(rest));
        } else if (isQuery && kind.matches("[A-Z]+") && rest.matches("|nosort|rowsort")) {
            expectation = new Step.Returns(kind, rest.equals("rowsort"), results);
        } else {
            throw new IllegalArgumentException("Line " + line + " does not start a record: " + header);
        }
        return new Step(line, conditions, sql, expectation);
    }
}
