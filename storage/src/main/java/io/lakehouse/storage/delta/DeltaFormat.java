package io.lakehouse.storage.delta;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.delta.action.Protocol;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.LogDirectory;
import io.lakehouse.storage.delta.log.LogLoader;
import io.lakehouse.storage.delta.log.LogState;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.util.regex.Pattern;

/** Delta Lake tables whose commits are the files in their {@code _delta_log} directory. */
public final class DeltaFormat implements TableFormat {
    static final String NAME = "delta";

    /** Every file that we write before a commit has a UUID in its name. */
    private static final Pattern OWN_FILE = Pattern.compile(
            "(([^/]+=[^/]*/)*part-|deletion_vector_|_delta_log/\\.[^/]*)\\p{XDigit}{8}(-\\p{XDigit}{4}){4}[^/]*");

    private final Environment environment;

    public DeltaFormat(Environment environment) {
        this.environment = environment;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean recognises(ObjectStore store, String location) {
        return new LogDirectory(new TablePlace(location, store, location)).hasVersions();
    }

    @Override
    public boolean isRemnant(String relativePath) {
        return OWN_FILE.matcher(relativePath).matches();
    }

    @Override
    public boolean adoptsFiles() {
        return true;
    }

    @Override
    public Table open(TablePlace place) {
        LogDirectory log = new LogDirectory(place);
        return new DeltaTable(new TableState(log, environment, new LogLoader(log).newest()));
    }

    @Override
    public WriteSession stageCreate(TablePlace place, TableDefinition definition) {
        TableMetadata metadata = TableMetadata.initial(environment.randomUuid(), environment.now());
        LogState nothing = LogState.beforeCreation(Definition.of(place.name(), Protocol.initial(), metadata));
        return new DeltaTable(new TableState(new LogDirectory(place), environment, nothing))
                .stageReplace(definition, Isolation.SNAPSHOT);
    }
}
