package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.jspecify.annotations.Nullable;

/** What the parts of one query's analysis share. */
final class Analysis {
    private final Scalars scalars;
    private final Nesting nesting = new Nesting();
    private final QuerySize size = new QuerySize(nesting);
    private final List<Relation.Table> tables = new ArrayList<>();
    private final Set<QualifiedName> openViews = new HashSet<>();
    private @Nullable RelOptCluster cluster;
    private int commonTableCount;
    private int starCount;

    Analysis(Parameters parameters) {
        this.scalars = new Scalars(parameters);
    }

    Scalars scalars() {
        return scalars;
    }

    Nesting nesting() {
        return nesting;
    }

    QuerySize size() {
        return size;
    }

    /** Made on first use, since a lone expression needs none. */
    RelOptCluster cluster() {
        if (cluster == null) {
            cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), RexTranslator.BUILDER);
        }
        return cluster;
    }

    /** Notes that a table is read, and gives its slot. */
    int addTable(Relation.Table table) {
        tables.add(table);
        return tables.size() - 1;
    }

    List<Relation.Table> tables() {
        return List.copyOf(tables);
    }

    /** The views whose queries are being analysed. */
    Set<QualifiedName> openViews() {
        return openViews;
    }

    void noteStar() {
        starCount++;
    }

    /** How often a {@code *} has been expanded so far. */
    int starCount() {
        return starCount;
    }

    int nextCommonTableIdentity() {
        return commonTableCount++;
    }
}
