package io.lakehouse.storage.delta.schema;

import io.lakehouse.storage.delta.action.JsonLines;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.StatedRule;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a table asks of new rows: CHECK constraints, invariants, generated columns and limits on the length of text. */
public final class RowRules {
    public static final String GENERATION = "delta.generationExpression";

    private static final Pattern BOUNDED_TEXT = Pattern.compile("varchar\\((\\d+)\\)");

    private final DeltaSchema schema;
    private final List<Constraint> constraints = new ArrayList<>();
    private final List<StatedRule> stated = new ArrayList<>();
    private final List<String> expressions = new ArrayList<>();
    private final List<String> obstacles = new ArrayList<>();

    public RowRules(DeltaSchema schema, Map<String, String> properties) {
        this.schema = schema;
        properties.forEach((key, sql) -> {
            if (key.toLowerCase(Locale.ROOT).startsWith(Property.CONSTRAINT_PREFIX)) {
                String name = key.substring(Property.CONSTRAINT_PREFIX.length());
                stated.add(new StatedRule("the constraint '" + name + "'", /* canBeDropped= */ true));
                addCheck(name, sql);
            }
        });
        schema.allFields().forEach(this::addRulesOf);
        schema.columns()
                .fields()
                .forEach(column ->
                        IdentityColumns.of(schema, column).ifPresent(identity -> addIdentity(column, identity)));
    }

    /** The rules that we can enforce, in our SQL. */
    public List<Constraint> constraints() {
        return List.copyOf(constraints);
    }

    /** Fails if there are others. */
    public void checkEnforceable(String table) {
        if (!obstacles.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Rows cannot be written to " + table + ": " + obstacles.get(0));
        }
    }

    /** All but those on the length of text, whether or not we can enforce them. */
    public List<StatedRule> stated() {
        return List.copyOf(stated);
    }

    /** An expression that may depend on a field of this name. */
    public Optional<String> findMention(String name) {
        Pattern word = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name.replace("`", "``")) + "(?!\\w)");
        return expressions.stream().filter(word.asPredicate()).findFirst();
    }

    private void addRulesOf(Field field) {
        String invariant = schema.annotation(field, "delta.invariants").textValue();
        if (invariant != null) {
            state("the invariant of", field);
            addCheck(
                    "invariant of " + field.name(),
                    JsonLines.parseEmbedded(invariant)
                            .at("/expression/expression")
                            .asText());
        }
        String generation = schema.annotation(field, GENERATION).textValue();
        if (generation != null) {
            state("the generated column", field);
            add(
                    "its generated column '" + field.name() + "'",
                    generation,
                    sql -> new Constraint.Generated(field.name(), sql));
        }
        String byDefault = schema.annotation(field, ColumnDefaults.ANNOTATION).asText("NULL");
        if (field.writeDefault() == null && !byDefault.strip().equalsIgnoreCase("NULL")) {
            state("the DEFAULT of", field);
            obstacles.add("the default (" + byDefault + ") of '" + field.name()
                    + "' is not a plain literal, and allowColumnDefaults is supported only for those");
        }
        String textType = schema.annotation(field, "__CHAR_VARCHAR_TYPE_STRING").textValue();
        if (textType != null) {
            addLengthLimit(field, textType);
        }
    }

    /** Expressions are evaluated before rows are numbered, so none may depend on the number. */
    private void addIdentity(Field column, Constraint.Identity identity) {
        if (column.type().kind() != TypeKind.BIGINT || identity.step() == 0) {
            obstacles.add("the identity column '" + column.name() + "' must be a BIGINT with a step other than 0");
        }
        findMention(column.name())
                .ifPresent(
                        sql -> obstacles.add("(" + sql + ") depends on the identity column '" + column.name() + "'"));
        state("the identity column", column);
        constraints.add(identity);
    }

    private void state(String kind, Field field) {
        stated.add(new StatedRule(kind + " '" + field.name() + "'", /* canBeDropped= */ false));
    }

    private void addLengthLimit(Field field, String textType) {
        Matcher bounded = BOUNDED_TEXT.matcher(textType);
        if (bounded.matches() && schema.columns().fields().contains(field)) {
            String column = '"' + field.name().replace("\"", "\"\"") + '"';
            constraints.add(new Constraint.Check(
                    textType, column + " IS NULL OR CHAR_LENGTH(" + column + ") <= " + bounded.group(1)));
        } else {
            obstacles.add("the type " + textType + " of '" + field.name() + "' cannot be enforced");
        }
    }

    private void addCheck(String name, String sparkSql) {
        add("its constraint '" + name + "'", sparkSql, sql -> new Constraint.Check(name, sql));
    }

    private void add(String description, String sparkSql, Function<String, Constraint> constraint) {
        expressions.add(sparkSql);
        try {
            constraints.add(constraint.apply(PortableSql.fromSpark(sparkSql, schema.columns())));
        } catch (LakehouseException e) {
            obstacles.add(description + " (" + sparkSql + ") cannot be enforced: " + e.getMessage());
        }
    }
}
