package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.catalog.TableProperties;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.statement.change.TableRules;
import io.lakehouse.planner.syntax.AlterAction;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.Term;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE and COMMENT ON: translates a statement's actions into changes of the table model, made in one commit. */
final class TableAlteration {
    private final TableName name;
    private final Table table;
    private final Schema schema;
    private final StatementContext context;

    private TableAlteration(TableName name, StatementContext context) {
        this.name = name;
        this.table = context.namespace().load(name);
        this.schema = table.snapshot().schema();
        this.context = context;
    }

    static void run(Definition.AlterTable alter, StatementContext context) {
        Namespace namespace = context.namespace();
        if (alter.ifExists() && !namespace.exists(alter.table())) {
            return;
        }
        TableName name = namespace.table(alter.table());
        if (alter.actions().get(0) instanceof AlterAction.RenameTable rename) {
            TableName newName = namespace.renamed(name, rename.newName());
            context.catalog().renameTable(name, newName);
            context.transaction().forget(newName);
        } else {
            new TableAlteration(name, context).apply(alter.actions());
        }
        context.transaction().forget(name);
    }

    private void apply(List<AlterAction> actions) {
        List<TableChange> changes =
                actions.stream().filter(this::isNeeded).map(this::translate).toList();
        if (!changes.isEmpty()) {
            table.alter(changes);
        }
    }

    private boolean isNeeded(AlterAction action) {
        if (action instanceof AlterAction.AddColumn add && add.ifNotExists()) {
            List<String> path = new ArrayList<>(add.parent());
            path.add(add.column().name());
            return FieldPath.find(schema, path).isEmpty();
        }
        if (action instanceof AlterAction.DropColumn drop && drop.ifExists()) {
            return FieldPath.find(schema, drop.column().parts()).isPresent();
        }
        return true;
    }

    private TableChange translate(AlterAction action) {
        return columnChange(action)
                .or(() -> layoutChange(action))
                .or(() -> historyChange(action))
                .or(() -> constraintChange(action))
                .orElseThrow(TableShapes::constraintsUnsupported);
    }

    private Optional<TableChange> constraintChange(AlterAction action) {
        if (action instanceof AlterAction.AddConstraint add) {
            return Optional.of(new TableChange.AddCheck(
                    TableShapes.check(add.constraint()), rows -> TableRules.verifyRows(rows, context)));
        }
        if (action instanceof AlterAction.DropConstraint drop) {
            return Optional.of(new TableChange.DropCheck(drop.name(), drop.ifExists()));
        }
        return Optional.empty();
    }

    private Optional<TableChange> columnChange(AlterAction action) {
        if (action instanceof AlterAction.AddColumn add) {
            if (add.column().generatedAs() != null || add.column().identity() != null) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "Column '" + add.column().name()
                                + "': generated columns cannot be declared on an existing table");
            }
            Field field = TableShapes.column(add.column(), context);
            return Optional.of(new TableChange.AddColumn(add.parent(), field, position(add.position())));
        }
        if (action instanceof AlterAction.DropColumn drop) {
            return Optional.of(new TableChange.DropColumn(names(drop.column())));
        }
        if (action instanceof AlterAction.RenameColumn rename) {
            return Optional.of(new TableChange.RenameColumn(names(rename.column()), rename.newName()));
        }
        if (action instanceof AlterAction.MoveColumn move) {
            return Optional.of(new TableChange.MoveColumn(names(move.column()), position(move.position())));
        }
        if (action instanceof AlterAction.SetColumnType set) {
            return Optional.of(new TableChange.SetColumnType(names(set.column()), set.type()));
        }
        if (action instanceof AlterAction.SetColumnNullable set) {
            return Optional.of(new TableChange.SetColumnNullable(names(set.column()), set.nullable()));
        }
        if (action instanceof AlterAction.SetColumnDefault set) {
            Object value = TableShapes.defaultValue(path(set.column()), set.value(), context);
            return Optional.of(new TableChange.SetColumnDefault(names(set.column()), value));
        }
        if (action instanceof AlterAction.SetColumnComment set) {
            return Optional.of(new TableChange.SetColumnComment(names(set.column()), set.comment()));
        }
        return Optional.empty();
    }

    private Optional<TableChange> layoutChange(AlterAction action) {
        if (action instanceof AlterAction.AddPartitionField add) {
            return Optional.of(
                    new TableChange.AddPartitionField(partitionField(add.term()), Optional.ofNullable(add.name())));
        }
        if (action instanceof AlterAction.DropPartitionField drop) {
            return Optional.of(new TableChange.DropPartitionField(fieldOrItsName(drop.term())));
        }
        if (action instanceof AlterAction.SetSortOrder set) {
            return Optional.of(
                    new TableChange.SetSortOrder(TableShapes.sortOrder(set.order(), schema, name.toString())));
        }
        if (action instanceof AlterAction.SetProperties set) {
            return Optional.of(new TableChange.SetProperties(set.properties()));
        }
        if (action instanceof AlterAction.UnsetProperties unset) {
            if (!unset.ifExists()) {
                unset.keys().forEach(key -> TableProperties.require(table, key));
            }
            return Optional.of(new TableChange.UnsetProperties(unset.keys()));
        }
        if (action instanceof AlterAction.SetComment set) {
            return Optional.of(new TableChange.SetComment(set.comment()));
        }
        return action instanceof AlterAction.Relocate ? Optional.of(new TableChange.Relocate()) : Optional.empty();
    }

    private Optional<TableChange> historyChange(AlterAction action) {
        if (action instanceof AlterAction.CreateRef create) {
            return Optional.of(createRef(create));
        }
        if (action instanceof AlterAction.DropRef drop) {
            return Optional.of(new TableChange.DropRef(refKind(drop.kind()), drop.name(), drop.ifExists()));
        }
        if (action instanceof AlterAction.FastForward forward) {
            return Optional.of(new TableChange.FastForward(forward.branch(), forward.target()));
        }
        return Optional.empty();
    }

    /** With no version given, the ref starts at what the session reads. */
    private TableChange createRef(AlterAction.CreateRef create) {
        Optional<Duration> maxAge = Optional.ofNullable(create.retention());
        if (maxAge.filter(age -> age.toMillis() <= 0).isPresent()) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "A tag or branch must be retained for some time");
        }
        Optional<Version> version = Optional.ofNullable(create.asOf())
                .map(new Scalars(context)::version)
                .or(() -> ReadPoint.of(context.settings()).version(table));
        TableChange.IfExists ifExists = switch (create.ifExists()) {
            case FAIL -> TableChange.IfExists.FAIL;
            case IGNORE -> TableChange.IfExists.IGNORE;
            case REPLACE -> TableChange.IfExists.REPLACE;
        };
        return new TableChange.CreateRef(refKind(create.kind()), create.name(), version, ifExists, maxAge);
    }

    private static TableChange.RefKind refKind(AlterAction.RefKind kind) {
        return kind == AlterAction.RefKind.BRANCH ? TableChange.RefKind.BRANCH : TableChange.RefKind.TAG;
    }

    private static TableChange.Position position(AlterAction.@Nullable Position position) {
        if (position instanceof AlterAction.After after) {
            return new TableChange.After(after.sibling());
        }
        return position == null ? new TableChange.Last() : new TableChange.First();
    }

    private PartitionField partitionField(Term term) {
        return TableShapes.partitionField(term, schema, name.toString());
    }

    private PartitionField fieldOrItsName(Term term) {
        List<String> parts = term.column().parts();
        boolean isName = term.transform().equals(Term.IDENTITY)
                && FieldPath.find(schema, parts).isEmpty();
        return isName ? PartitionField.identity(String.join(".", parts)) : partitionField(term);
    }

    private FieldPath path(QualifiedName column) {
        return FieldPath.resolve(schema, column.parts(), name.toString());
    }

    private List<String> names(QualifiedName column) {
        return path(column).names();
    }
}
