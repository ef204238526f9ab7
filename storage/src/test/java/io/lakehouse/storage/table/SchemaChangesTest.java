package io.lakehouse.storage.table;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.table.TableChange.AddColumn;
import io.lakehouse.storage.table.TableChange.DropColumn;
import io.lakehouse.storage.table.TableChange.MoveColumn;
import io.lakehouse.storage.table.TableChange.RenameColumn;
import io.lakehouse.storage.table.TableChange.SetColumnType;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SchemaChangesTest {
    private static final DataType POINT =
            DataType.struct(List.of(Field.of("x", DataType.INTEGER), Field.of("y", DataType.REAL)));
    private static final Schema SCHEMA = Schema.of(
                    Field.of("id", DataType.INTEGER).withDefaults(1, 2),
                    Field.of("route", DataType.array(POINT)),
                    Field.of("grid", DataType.map(POINT, DataType.decimal(5, 2))))
            .withFreshIds();
    private static final int FIRST_NEW_ID = 100;

    @Test
    void editsMembersInsideArrays() {
        Schema changed = apply(
                new AddColumn(path("ROUTE.element"), Field.of("z", DataType.DATE), new TableChange.After("x")),
                new RenameColumn(path("route.element.x"), "X"),
                new MoveColumn(path("route.element.y"), new TableChange.First()),
                new SetColumnType(path("route.element.y"), DataType.DOUBLE));

        assertThat(changed.field(1)).hasToString("route ARRAY<ROW(y DOUBLE, X INTEGER, z DATE)>");
        assertThat(SchemaChanges.resolve(changed, path("route.element.X")).id())
                .isEqualTo(
                        SchemaChanges.resolve(SCHEMA, path("route.element.x")).id());
    }

    @Test
    void columnAddedAgainGetsANewId() {
        Schema changed = apply(
                new DropColumn(path("id")),
                new AddColumn(List.of(), Field.of(1, "id", DataType.INTEGER), new TableChange.Last()));

        assertThat(changed.field(2).id()).isEqualTo(FIRST_NEW_ID);
    }

    @Test
    void wideningConvertsDefaults() {
        assertThat(apply(new SetColumnType(path("id"), DataType.BIGINT)).field(0))
                .isEqualTo(Field.of(1, "id", DataType.BIGINT).withDefaults(1L, 2L));
    }

    @Test
    void refusesWhatWouldLoseOrConfuseData() {
        assertRefused("widening", new SetColumnType(path("id"), DataType.SMALLINT));
        assertRefused("widening", new SetColumnType(path("grid.value"), DataType.decimal(9, 3)));
        assertRefused("key of a map", new DropColumn(path("grid.key.x")));
        assertRefused("not a ROW", new DropColumn(path("route.element")));
        assertRefused("only column", new DropColumn(path("route.element.x")), new DropColumn(path("route.element.y")));
        assertRefused(
                "DEFAULT", new AddColumn(List.of(), Field.of("n", DataType.DATE).required(), new TableChange.Last()));
        assertFails(ErrorCode.ALREADY_EXISTS, "GRID", () -> apply(new RenameColumn(path("id"), "GRID")));
        assertFails(ErrorCode.COLUMN_NOT_FOUND, "Did you mean 'route'", () -> apply(new DropColumn(path("rout"))));
    }

    private static void assertRefused(String reason, TableChange.ColumnChange... changes) {
        assertFails(ErrorCode.INVALID_STATEMENT, reason, () -> apply(changes));
    }

    private static Schema apply(TableChange.ColumnChange... changes) {
        AtomicInteger ids = new AtomicInteger(FIRST_NEW_ID);
        Schema schema = SCHEMA;
        for (TableChange.ColumnChange change : changes) {
            schema = SchemaChanges.apply(schema, change, ids::getAndIncrement);
        }
        return schema;
    }

    private static List<String> path(String dotted) {
        return List.of(dotted.split("\\."));
    }
}
