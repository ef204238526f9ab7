package io.lakehouse.execution.function;

/** What a result depends on besides the arguments, from least to most. */
public enum Determinism {
    /** Nothing: the result may be computed while planning and kept in a cached plan. */
    DETERMINISTIC,
    /** The {@link EvaluationContext}: the result is fixed for one run of a statement. */
    PER_STATEMENT,
    /** Each row gets a new result, so the call may be neither repeated nor shared. */
    VOLATILE;

    public Determinism combine(Determinism other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
