package io.lakehouse.planner.statement.definition;

import static java.util.stream.Collectors.joining;

import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.TableOptions;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.folder.FolderConversion;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.StatedRule;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.upkeep.Optimize;
import io.lakehouse.storage.warehouse.Warehouses;
import io.lakehouse.storage.write.WriteSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** SHALLOW CLONE and CONVERT TO, which make a table of files that exist. */
final class Clones {
    private Clones() {}

    static void create(Definition.CloneTable clone, StatementContext context) {
        if (clone.ifExists() == Definition.IfExists.IGNORE
                && context.namespace().exists(clone.table())) {
            return;
        }
        TableName name = CreateTableOperation.newName(clone.table(), context);
        Table source = context.open(clone.source()).table();
        Optional<Version> version = Optional.ofNullable(clone.asOf())
                .map(asOf -> new Scalars(context).version(asOf))
                .or(() -> ReadPoint.of(context.settings()).version(source));
        Optional<Table> existing = context.catalog().loadTable(name);
        checkTarget(clone, name, source, existing);
        String format = formatOf(clone, source, existing, context);
        try {
            TableDefinition definition = definition(clone.options(), format, source, version, context);
            try (WriteSession session = CreateTableOperation.stage(name, clone.ifExists(), definition, context)) {
                context.checkCancelled();
                context.catalog().noteClone(source.place());
                session.commit();
            }
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.UNSUPPORTED) {
                throw e.at("Cannot clone " + source.place().name() + " as " + format);
            }
            Creation.rethrowUnlessIgnored(e, clone.ifExists());
        } finally {
            context.transaction().forget(name);
        }
    }

    private static void checkTarget(
            Definition.CloneTable clone, TableName name, Table source, Optional<Table> existing) {
        if (clone.options().location() != null
                || !clone.options().partitioning().isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "A clone takes neither LOCATION nor PARTITIONED BY: it is partitioned as its source is");
        }
        if (existing.isPresent() && clone.ifExists() != Definition.IfExists.REPLACE) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table '" + name + "' already exists");
        }
        if (existing.isPresent()
                && existing.get().place().location().equals(source.place().location())) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT, name + " cannot be a clone of itself; RESTORE brings back a version");
        }
    }

    /** Unless the statement names one: that of the table it replaces, or of the source, or the default. */
    private static String formatOf(
            Definition.CloneTable clone, Table source, Optional<Table> replaced, StatementContext context) {
        List<String> possible = formats(context).stream()
                .filter(TableFormat::adoptsFiles)
                .map(TableFormat::name)
                .toList();
        String format = Optional.ofNullable(clone.options().format())
                .or(() -> replaced.map(Table::format))
                .or(() -> Stream.of(source.format(), defaultFormat(context))
                        .filter(possible::contains)
                        .findFirst())
                .orElse(possible.get(0));
        if (!possible.contains(format)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "A clone cannot be a " + format + " table; say USING " + String.join(" or ", possible));
        }
        return format;
    }

    /** A clone in its source's format takes that table's constraints and properties itself. */
    private static TableDefinition definition(
            TableOptions options, String format, Table source, Optional<Version> version, StatementContext context) {
        Snapshot snapshot = version.map(source::snapshot).orElseGet(source::snapshot);
        Map<String, String> properties = new LinkedHashMap<>();
        if (!format.equals(source.format())) {
            checkNoRulesAreLost(snapshot, source.format());
            if (format.equals(defaultFormat(context))) {
                properties.putAll(context.settings().get(Options.DEFAULT_TABLE_PROPERTIES));
            }
        }
        properties.putAll(options.properties());
        Adoption adoption = context.working(work -> Adoption.cloning(
                snapshot, source.place().store(), () -> version.isEmpty() && Optimize.isPossible(source, work), work));
        return new TableDefinition(
                Optional.of(format),
                snapshot.schema(),
                snapshot.partitioning().stream()
                        .filter(field -> field.transform() != PartitionField.Transform.UNKNOWN)
                        .toList(),
                format.equals(source.format()) ? snapshot.sortOrder() : List.of(),
                Optional.ofNullable(options.comment()).or(source::comment),
                properties,
                List.of(),
                Optional.of(adoption));
    }

    private static void checkNoRulesAreLost(Snapshot source, String format) {
        List<StatedRule> rules = source.statedRules();
        if (rules.isEmpty()) {
            return;
        }
        String reason = "that format would not keep "
                + rules.stream().map(StatedRule::description).collect(joining(" or "));
        if (rules.stream().allMatch(StatedRule::canBeDropped)) {
            throw Adoption.refusal(
                    reason + ". Run ALTER TABLE .. DROP CONSTRAINT on a clone USING " + format + ", and clone that");
        }
        throw Adoption.Kind.CLONE.refusal(reason);
    }

    static void convert(Definition.Convert convert, StatementContext context) {
        try {
            if (convert.location().isBlank()) {
                throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "that names no directory");
            }
            FolderConversion conversion =
                    new FolderConversion(context.services().warehouse().store(), convert.location(), formats(context));
            context.working(work -> conversion.convertTo(convert.format(), work));
        } catch (LakehouseException e) {
            throw e.at("Cannot convert '" + convert.location() + "' to " + convert.format());
        }
    }

    private static List<TableFormat> formats(StatementContext context) {
        return Warehouses.formats(context.services().environment());
    }

    private static String defaultFormat(StatementContext context) {
        return context.settings().get(Options.DEFAULT_FORMAT).toLowerCase(Locale.ROOT);
    }
}
