package io.lakehouse.storage.warehouse;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.table.ViewFormat;

final class NoViews implements ViewFormat {
    @Override
    public boolean recognises(ObjectStore store, String location) {
        return false;
    }

    @Override
    public View read(TablePlace place) {
        throw unsupported();
    }

    @Override
    public void create(TablePlace place, View view) {
        throw unsupported();
    }

    @Override
    public void replace(TablePlace place, View view) {
        throw unsupported();
    }

    private static LakehouseException unsupported() {
        return new LakehouseException(ErrorCode.UNSUPPORTED, "Views are not supported");
    }
}
