package io.lakehouse.cli.output;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints the lines of EXPLAIN as the tree that they are, with no table around them. */
public final class PlanPrinter {
    private static final Pattern BRANCHES = Pattern.compile("(?:[ |]|\\+- )*+");
    private static final Pattern MEASURED = Pattern.compile("(.*?)(  \\(rows.*\\))");
    private static final String BOLD = "\u001b[1m";
    private static final String CYAN = "\u001b[36m";
    private static final String PLAIN = "\u001b[0m";

    private PlanPrinter() {}

    public static void printPlain(ResultSet plan, PrintWriter out) throws SQLException {
        lines(plan).forEach(out::println);
        out.println();
    }

    /** With drawn branches, and the operators and their measurements set off from the details below them. */
    public static void printDrawn(ResultSet plan, PrintWriter out) throws SQLException {
        List<String> lines = lines(plan);
        for (int i = 0; i < lines.size(); i++) {
            String branches = branchesOf(lines.get(i));
            String below = i + 1 < lines.size() ? branchesOf(lines.get(i + 1)) : "";
            int fork = branches.indexOf('+');
            boolean continues = fork >= 0 && fork < below.length() && below.charAt(fork) != ' ';
            out.print(branches.replace("+-", continues ? "\u251c\u2500" : "\u2514\u2500")
                    .replace('|', '\u2502'));
            String text = lines.get(i).substring(branches.length());
            Matcher measured = MEASURED.matcher(text);
            if (measured.matches()) {
                out.println(BOLD + measured.group(1) + PLAIN + CYAN + measured.group(2) + PLAIN);
            } else {
                out.println(fork >= 0 || i == 0 ? BOLD + text + PLAIN : text);
            }
        }
        out.println();
    }

    private static String branchesOf(String line) {
        Matcher branches = BRANCHES.matcher(line);
        return branches.lookingAt() ? branches.group() : "";
    }

    private static List<String> lines(ResultSet plan) throws SQLException {
        List<String> lines = new ArrayList<>();
        while (plan.next()) {
            lines.add(TerminalText.printable(plan.getString(1)));
        }
        return lines;
    }
}
