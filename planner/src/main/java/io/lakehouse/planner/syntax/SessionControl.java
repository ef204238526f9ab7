package io.lakehouse.planner.syntax;

import org.jspecify.annotations.Nullable;

/** A statement that changes the state of the session. */
public sealed interface SessionControl extends Statement {
    /** An isolation level as SQL names it. */
    enum Isolation {
        READ_UNCOMMITTED,
        READ_COMMITTED,
        REPEATABLE_READ,
        SNAPSHOT,
        SERIALIZABLE
    }

    /** {@code BEGIN} or {@code START TRANSACTION}, with {@code [ISOLATION LEVEL ..] [READ ONLY]}. */
    record Begin(@Nullable Isolation isolation, boolean readOnly) implements SessionControl {}

    /** {@code COMMIT}. */
    record Commit() implements SessionControl {}

    /** {@code ROLLBACK}. */
    record Rollback() implements SessionControl {}

    /** {@code SET TRANSACTION ISOLATION LEVEL ..}. */
    record SetIsolation(Isolation isolation) implements SessionControl {}

    /** {@code SET name =|TO value}, with the value as text. {@code SET TIME ZONE} sets {@code timezone}. */
    record SetOption(String name, String value) implements SessionControl {}

    /** {@code RESET name}, or {@code SET name TO DEFAULT}. */
    record ResetOption(String name) implements SessionControl {}

    /**
     * {@code USE [catalog.]schema} or {@code SET SCHEMA schema}. A lone name that is no schema's may be a catalog's.
     */
    record Use(QualifiedName schema) implements SessionControl {}

    /** {@code USE CATALOG name} or {@code SET CATALOG name}. */
    record UseCatalog(String name) implements SessionControl {}

    /** {@code ATTACH 'url' AS name}. */
    record Attach(String url, String name) implements SessionControl {
        /** Without the URL, which may hold secrets. */
        @Override
        public String toString() {
            return "Attach[name=" + name + "]";
        }
    }

    /** {@code DETACH name}. */
    record Detach(String name) implements SessionControl {}
}
