package io.lakehouse.planner.syntax;

/** A statement that creates, changes or removes what one name stands for. That name chooses its catalog. */
public interface Targeted {
    /** One that acts on a table. */
    interface Table extends Targeted {
        QualifiedName table();
    }

    /** One that acts on a view. */
    interface View extends Targeted {
        QualifiedName view();
    }
}
