package io.lakehouse.planner.statement.inspection;

import io.lakehouse.execution.engine.Resources;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.execution.memory.ByteSizes;
import io.lakehouse.planner.api.Directory;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.Attachments;
import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.catalog.WarehouseDirectory;
import io.lakehouse.planner.option.Option;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.Reports;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.Inspection;
import io.lakehouse.planner.syntax.QualifiedName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE. */
public record InspectionOperation(Inspection inspection) implements Operation {
    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public boolean returnsRows() {
        return true;
    }

    @Override
    public Outline describe(StatementContext context) {
        return Outline.of(report(context).columns());
    }

    @Override
    public Result execute(StatementContext context) {
        Report report = report(context);
        return Reports.rows(report.columns(), report.rows().get().toList(), context);
    }

    private Report report(StatementContext context) {
        Attachments attachments = context.scope().attachments();
        if (inspection instanceof Inspection.ShowCatalogs show) {
            return Report.ofValues(() -> attachments.all().stream().map(Attachment::name), "catalog_name")
                    .like(show.like());
        }
        if (inspection instanceof Inspection.ShowSchemas show) {
            Attachment catalog = show.catalog() == null ? attachments.current() : attachments.named(show.catalog());
            Directory directory = new WarehouseDirectory(attachments.namespace(catalog), context.settings());
            return Report.ofValues(() -> directory.schemas().stream(), "schema_name")
                    .like(show.like());
        }
        if (inspection instanceof Inspection.ShowTables show) {
            return entries(show.schema(), entry -> true, "table_name", context).like(show.like());
        }
        if (inspection instanceof Inspection.ShowViews show) {
            return entries(show.schema(), entry -> entry.kind() == Directory.Kind.VIEW, "view_name", context)
                    .like(show.like());
        }
        if (inspection instanceof Inspection.ShowFunctions show) {
            return Report.of(InspectionOperation::functions, "function_name", "kind", "usage", "description")
                    .like(show.like());
        }
        if (inspection instanceof Inspection.ShowOptions show) {
            return options(show.name(), context.settings());
        }
        return new RelationReports(context).report(inspection);
    }

    private static Report entries(
            @Nullable QualifiedName typed, Predicate<Directory.Entry> wanted, String label, StatementContext context) {
        Attachments attachments = context.scope().attachments();
        Namespace namespace =
                attachments.namespace(typed == null ? attachments.current() : attachments.ofSchema(typed));
        String schema = namespace.schema(typed == null ? namespace.defaultSchema() : namespace.schemaPart(typed));
        Directory directory = new WarehouseDirectory(namespace, context.settings());
        return Report.ofValues(
                () -> directory.entries(schema).stream().filter(wanted).map(Directory.Entry::name), label);
    }

    private static Stream<List<@Nullable String>> functions() {
        return BuiltinFunctions.registry().definitions().stream()
                .filter(function -> function.category() != FunctionCategory.OPERATOR)
                .flatMap(function -> Stream.concat(Stream.of(function.name()), function.aliases().stream())
                        .map(name -> Map.entry(name, function)))
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> Report.row(
                        entry.getKey(),
                        entry.getValue().kind().name().toLowerCase(Locale.ROOT),
                        entry.getValue().usage(),
                        entry.getValue().description()));
    }

    private static Report options(@Nullable String name, Settings settings) {
        if (name != null) {
            Option<?> option = Options.named(name);
            return Report.of(() -> Stream.of(Report.row(value(option, settings))), option.name());
        }
        return Report.of(
                () -> Options.all().stream()
                        .map(option -> Report.row(option.name(), value(option, settings), option.description())),
                "name",
                "value",
                "description");
    }

    /** What is in force, even where it is a default that depends on the machine. */
    private static @Nullable String value(Option<?> option, Settings settings) {
        String text = settings.text(option);
        if (!text.isEmpty()) {
            return option.isSecret() ? "***" : text;
        }
        Resources defaults = Resources.defaults();
        return Map.of(
                        Options.TIMEZONE.name(), settings.zone().getId(),
                        Options.THREADS.name(), String.valueOf(defaults.threads()),
                        Options.MEMORY_LIMIT.name(), ByteSizes.format(defaults.memoryLimit()),
                        Options.TEMP_DIRECTORY.name(),
                                defaults.temporaryDirectory().toString())
                .get(option.name());
    }
}
