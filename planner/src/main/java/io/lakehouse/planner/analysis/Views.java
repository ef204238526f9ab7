package io.lakehouse.planner.analysis;

import io.lakehouse.planner.parser.Parser;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Puts a view's query in the place of its name. */
final class Views {
    private Views() {}

    static Output expand(Relation.View view, Analysis analysis) {
        if (!analysis.openViews().add(view.name())) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "View '" + view.name() + "' reads itself");
        }
        int starsBefore = analysis.starCount();
        Output rows;
        try {
            rows = QueryBinder.bind(Parser.parseQuery(view.sql()), Context.root(analysis, view.resolver()));
        } catch (LakehouseException failure) {
            throw failure.at("In view '" + view.name() + "'");
        }
        analysis.openViews().remove(view.name());
        boolean fixedColumns = analysis.starCount() == starsBefore
                && rows.labels().size() == view.columns().size();
        return new Output(
                fixedColumns ? rows.relation() : originalColumns(view, rows),
                view.columns().stream().map(Label::of).toList());
    }

    /** The columns that the query gave when the view was made. A {@code *} may since have gained or moved some. */
    private static RelNode originalColumns(Relation.View view, Output rows) {
        List<String> current = rows.labels().stream().map(Label::name).toList();
        if (current.equals(view.queryColumns())) {
            return rows.relation();
        }
        List<RexNode> columns = Relations.columns(rows.relation());
        List<RexNode> kept = new ArrayList<>();
        for (String name : view.queryColumns()) {
            int position = Names.indexOf(current, name);
            if (position < 0 || Collections.frequency(current, current.get(position)) > 1) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT,
                        "View '" + view.name() + "' needs one column '" + name + "', but its query now gives " + current
                                + ". Create the view again.");
            }
            kept.add(columns.get(position));
        }
        return Relations.project(rows.relation(), kept);
    }
}
