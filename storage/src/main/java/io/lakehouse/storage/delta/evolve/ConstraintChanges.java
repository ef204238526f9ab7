package io.lakehouse.storage.delta.evolve;

import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.IdentityColumns;
import io.lakehouse.storage.delta.schema.PortableSql;
import io.lakehouse.storage.delta.schema.RowRules;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Declares CHECK constraints and generated columns, which a Delta table stores as Spark SQL. */
final class ConstraintChanges {
    private final Draft draft;

    ConstraintChanges(Draft draft) {
        this.draft = draft;
    }

    void define(List<Constraint> constraints) {
        List<String> generatedNames = constraints.stream()
                .flatMap(constraint -> constraint instanceof Constraint.Generated generated
                        ? Stream.of(generated.column())
                        : Stream.empty())
                .toList();
        for (Constraint constraint : constraints) {
            if (constraint instanceof Constraint.Generated generated) {
                generate(generated, generatedNames);
            } else if (constraint instanceof Constraint.Identity identity) {
                number(identity);
            } else {
                add((Constraint.Check) constraint);
            }
        }
        draft.definition().rules().checkEnforceable(draft.table().name());
    }

    void add(Constraint.Check check) {
        if (find(check.name()).isPresent()) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Constraint '" + check.name() + "' already exists");
        }
        String sql;
        try {
            sql = PortableSql.conditionToSpark(
                    check.sql(), draft.definition().schema().columns());
        } catch (LakehouseException e) {
            throw e.at("Constraint '" + check.name() + "'");
        }
        draft.support(Feature.CHECK_CONSTRAINTS);
        draft.setProperty(Property.CONSTRAINT_PREFIX + check.name().toLowerCase(Locale.ROOT), sql);
        draft.definition().rules().checkEnforceable(draft.table().name());
    }

    void drop(TableChange.DropCheck drop) {
        Optional<String> property = find(drop.name());
        if (property.isEmpty() && !drop.ignoreMissing()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "Table " + draft.table().name() + " has no constraint '" + drop.name() + "'");
        }
        property.ifPresent(name -> draft.setProperty(name, null));
    }

    private Optional<String> find(String name) {
        return draft.definition().properties().keySet().stream()
                .filter((Property.CONSTRAINT_PREFIX + name)::equalsIgnoreCase)
                .findAny();
    }

    private void number(Constraint.Identity identity) {
        DeltaSchema schema = draft.definition().schema();
        Field column = SchemaChanges.resolve(schema.columns(), List.of(identity.column()));
        if (draft.definition().partitionColumns().contains(column)) {
            throw draft.refusal("the identity column '" + column.name() + "' cannot be a partition column");
        }
        draft.support(Feature.IDENTITY_COLUMNS);
        draft.set(draft.metadata()
                .withSchema(IdentityColumns.declare(schema, column, identity).toJson()));
    }

    /** Delta lets no generated column depend on another. */
    private void generate(Constraint.Generated generated, List<String> generatedNames) {
        DeltaSchema schema = draft.definition().schema();
        Field column = SchemaChanges.resolve(schema.columns(), List.of(generated.column()));
        Schema sources = new Schema(schema.columns().fields().stream()
                .filter(field -> !generatedNames.contains(field.name()))
                .toList());
        String sql;
        try {
            sql = PortableSql.valueToSpark(generated.sql(), column.type(), sources);
        } catch (LakehouseException e) {
            throw e.at("Generated column '" + column.name() + "'");
        }
        draft.support(Feature.GENERATED_COLUMNS);
        draft.set(draft.metadata()
                .withSchema(schema.annotated(column, Json.object().put(RowRules.GENERATION, sql))
                        .toJson()));
    }
}
