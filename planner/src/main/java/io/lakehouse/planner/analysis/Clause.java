package io.lakehouse.planner.analysis;

import io.lakehouse.planner.syntax.Form;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of a clause may use besides columns.
 *
 * @param name what errors call the clause
 * @param aggregation collects aggregate calls; null where there may be none
 * @param windows the query's named windows; null where there may be no window function
 * @param aliases the items of the select list that a name may mean
 * @param computed collects values to compute before the clause; null where that cannot be done
 */
record Clause(
        String name,
        @Nullable Aggregation aggregation,
        @Nullable List<Form.NamedWindow> windows,
        Aliases aliases,
        @Nullable ComputedColumns computed) {

    static Clause plain(String name) {
        return new Clause(name, null, null, Aliases.NONE, null);
    }

    Clause withAliases(Aliases newAliases) {
        return new Clause(name, aggregation, windows, newAliases, computed);
    }

    /**
     * The items of a select list, seen from another clause.
     *
     * @param shadowOuterColumns whether they win over the columns of enclosing queries
     */
    record Aliases(List<SelectItem> items, boolean shadowOuterColumns) {
        static final Aliases NONE = new Aliases(List.of(), false);

        /** The position of the only item with this alias, or -1. */
        int indexOf(String alias, SqlNode place) {
            List<Namespace.Column> candidates = IntStream.range(0, items.size())
                    .filter(i -> items.get(i).aliased())
                    .mapToObj(i -> new Namespace.Column(Label.of(items.get(i).name()), i, false))
                    .toList();
            Namespace.Column found = Namespace.find(candidates, alias, place);
            return found == null ? -1 : found.index();
        }

        /** What the item at a position can itself see. */
        Aliases before(int position) {
            return new Aliases(items.subList(0, position), false);
        }
    }
}
