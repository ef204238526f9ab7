package io.lakehouse.planner.catalog;

import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.planner.transaction.Transaction;

/**
 * The catalogs as one statement sees them.
 *
 * @param target the only one that it may change
 * @param autoCommit whether the transaction ends with the statement
 */
public record CatalogScope(Attachments attachments, Attachment target, Transactions transactions, boolean autoCommit) {
    public Namespace namespace() {
        return attachments.namespace(target);
    }

    /** The transaction's part in the target. */
    public Transaction transaction() {
        return transactions.in(target);
    }

    /** The same catalogs with another as the target. */
    public CatalogScope targeting(Attachment other) {
        return new CatalogScope(attachments, other, transactions, autoCommit);
    }

    /** A stored table of any catalog, as the transaction sees it. */
    public OpenTable open(QualifiedName name, Settings settings) {
        CatalogScope home = targeting(attachments.ofTable(name));
        return home.transaction().open(home.namespace().table(name), settings);
    }
}
