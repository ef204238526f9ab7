package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The table that an UPDATE, DELETE or MERGE changes, as its query refers to it.
 *
 * @param snapshot with the handle columns of the transaction's write session
 */
record Target(String catalog, TableName name, @Nullable String givenAlias, Snapshot snapshot) {
    Target {
        for (Field handle : snapshot.handleColumns()) {
            if (snapshot.schema().names().contains(handle.name())) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "The rows of " + name + " cannot be changed while its column '" + handle.name()
                                + "' hides the one that identifies them. Rename that column");
            }
        }
    }

    String alias() {
        return givenAlias == null ? name.name() : givenAlias;
    }

    SqlNode fromItem() {
        SqlNode table = Nodes.name(catalog, name.schema(), name.name());
        return givenAlias == null ? table : Nodes.as(table, givenAlias);
    }

    List<SqlNode> handles() {
        return snapshot.handleColumns().stream()
                .map(handle -> column(FieldPath.of(handle)))
                .toList();
    }

    SqlNode column(FieldPath path) {
        return Nodes.name(
                Stream.concat(Stream.of(alias()), path.names().stream()).toList());
    }

    /** The column or struct field on the left of an assignment, which may start with the alias. */
    FieldPath assigned(QualifiedName typed) {
        List<String> names = typed.parts();
        Schema schema = snapshot.schema();
        if (names.size() > 1 && names.get(0).equalsIgnoreCase(alias())) {
            boolean namesColumnInstead = schema.indexOf(names.get(1)) < 0 && schema.indexOf(names.get(0)) >= 0;
            names = namesColumnInstead ? names : names.subList(1, names.size());
        }
        FieldPath path = FieldPath.resolve(schema, names, name.toString());
        if (path.fields().stream()
                .limit(names.size() - 1L)
                .anyMatch(parent -> parent.type().kind() != TypeKind.STRUCT)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT, "'" + path + "' cannot be set: assign the whole array or map");
        }
        return path;
    }
}
