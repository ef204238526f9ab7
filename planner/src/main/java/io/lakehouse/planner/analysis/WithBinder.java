package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.CommonTableNode;
import io.lakehouse.planner.algebra.RecursionNode;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.algebra.WorkTableNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/** Binds the items of a WITH clause. */
final class WithBinder {
    /** How often the column types of a recursive query may be widened to hold what its step gives. */
    private static final int MAX_WIDENINGS = 3;

    private final SqlWithItem item;
    private final String name;
    private final Context context;
    private int selfReferences;

    private WithBinder(SqlWithItem item, Context context) {
        this.item = item;
        this.name = item.name.getSimple();
        this.context = context;
    }

    /** The context of the clause's body. */
    static Context declare(SqlWith with, Context outer) {
        Context context = outer;
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (SqlNode node : with.withList) {
            WithBinder binder = new WithBinder((SqlWithItem) node, context);
            if (!names.add(binder.name)) {
                throw binder.invalid("is declared twice");
            }
            Output rows = binder.bind();
            int identity = context.analysis().nextCommonTableIdentity();
            Output shared = new Output(new CommonTableNode(binder.name, identity, rows.relation()), rows.labels());
            context = context.with(binder.name, () -> shared);
        }
        return context;
    }

    private Output bind() {
        if (!item.recursive.booleanValue()) {
            return named(QueryBinder.bind(item.query, context));
        }
        Context beforeStep = context.with(name, () -> {
            throw invalid("can read itself only after the last UNION or UNION ALL of its query");
        });
        if (item.query.getKind() != SqlKind.UNION) {
            return named(QueryBinder.bind(item.query, beforeStep));
        }
        SqlCall union = (SqlCall) item.query;
        return recursion(union, named(QueryBinder.bind(union.operand(0), beforeStep)));
    }

    private Output recursion(SqlCall union, Output seed) {
        List<Label> labels = SetOperations.withoutOrigins(seed.labels());
        List<DataType> types = seed.types();
        for (int round = 0; round <= MAX_WIDENINGS; round++) {
            RelDataType rowType = TypeFactory.INSTANCE.rowOfTypes(
                    types.stream().map(TypeFactory.INSTANCE::nullable).toList());
            WorkTableNode workTable = new WorkTableNode(context.analysis().cluster(), rowType);
            Output step = step(union.operand(1), new Output(workTable, labels));
            if (selfReferences == 0) {
                return SetOperations.combine(union, List.of(seed, step), context);
            }
            List<DataType> needed = SetOperations.commonTypes(types, step.types(), union);
            if (needed.equals(types)) {
                RelNode first = Relations.cast(seed.relation(), types, context.scalars(), union);
                RelNode next = Relations.cast(step.relation(), types, context.scalars(), union);
                return new Output(
                        new RecursionNode(first, next, workTable, SetOperations.keepsDuplicates(union)), labels);
            }
            types = needed.stream().map(WithBinder::roomy).toList();
        }
        throw invalid("gives a wider type in each round. Cast the columns of its recursive part.");
    }

    private Output step(SqlNode query, Output previousRound) {
        selfReferences = 0;
        return QueryBinder.bind(query, context.with(name, () -> {
            if (++selfReferences > 1) {
                throw invalid("can read itself only once");
            }
            return previousRound;
        }));
    }

    /** A running sum gains a digit in each round, so a decimal gets all the digits at once. */
    private static DataType roomy(DataType type) {
        return type.kind() == TypeKind.DECIMAL ? DataType.decimal(DataType.MAX_PRECISION, type.scale()) : type;
    }

    private Output named(Output rows) {
        return item.columnList == null ? rows : rows.renamed(SqlIdentifier.simpleNames(item.columnList), item);
    }

    private LakehouseException invalid(String problem) {
        return Places.error(ErrorCode.INVALID_STATEMENT, item, "The WITH query '" + name + "' " + problem);
    }
}
