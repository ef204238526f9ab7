package io.lakehouse.planner.analysis;

import io.lakehouse.planner.parser.Parser;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Puts a view's query in the place of its name. */
final class Views {
    private Views() {}

    static Output expand(Relation.View view, Analysis analysis) {
        if (!analysis.openViews().add(view.name())) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "View '" + view.name() + "' reads itself");
        }
        Output rows;
        try {
            rows = QueryBinder.bind(Parser.parseQuery(view.sql()), Context.root(analysis, view.resolver()));
        } catch (LakehouseException failure) {
            throw failure.at("In view '" + view.name() + "'");
        }
        analysis.openViews().remove(view.name());
        List<RexNode> columns = Relations.columns(rows.relation());
        return new Output(
                Relations.project(
                        rows.relation(),
                        positions(view, rows).stream().map(columns::get).toList()),
                view.columns().stream().map(Label::of).toList());
    }

    /** Where the view's columns are among its query's. A {@code *} may since have gained, lost or moved columns. */
    private static List<Integer> positions(Relation.View view, Output rows) {
        List<String> current = rows.labels().stream().map(Label::name).toList();
        List<Integer> inOrder = IntStream.range(0, current.size()).boxed().toList();
        boolean sameCount = current.size() == view.columns().size();
        if (sameCount && (current.equals(view.columns()) || !view.sql().contains("*"))) {
            return inOrder;
        }
        boolean allPresent = current.containsAll(view.columns());
        if (allPresent && !sameCount) {
            return view.columns().stream().map(current::indexOf).toList();
        }
        // Names that the view chose itself are matched by position, unless one now stands elsewhere in the query.
        boolean moved = !sameCount
                || inOrder.stream()
                        .anyMatch(i -> current.contains(view.columns().get(i))
                                && !current.get(i).equals(view.columns().get(i)));
        if (moved) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "View '" + view.name() + "' has the columns " + view.columns() + ", but its query now gives "
                            + current + ". Create the view again.");
        }
        return inOrder;
    }
}
