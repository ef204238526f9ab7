package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** LIKE and ILIKE on a text, a pattern and optionally an escape character. */
enum LikeKernel implements Kernel {
    CASE_SENSITIVE,
    IGNORING_CASE;

    @Override
    public Vector apply(Invocation call) {
        BytesVector text = this == IGNORING_CASE ? LetterCase.LOWER.convert(call.bytes(0)) : call.bytes(0);
        boolean isFixed = call.isConstant(1) && (call.argumentCount() == 2 || call.isConstant(2));
        byte[] data = text.data();
        int[] offsets = text.offsets();
        long[] bits = Bits.allClear(call.size());
        LikePattern pattern = null;
        for (int row = 0; row < call.size(); row++) {
            if (call.skips(row)) {
                continue;
            }
            if (pattern == null || !isFixed) {
                pattern = pattern(call, row);
            }
            if (pattern.isCostly()) {
                call.context().checkCancelled().run();
            }
            if (pattern.matches(data, offsets[row], offsets[row + 1])) {
                Bits.set(bits, row);
            }
        }
        return call.booleanResult(bits);
    }

    private LikePattern pattern(Invocation call, int row) {
        String pattern = text(call, 1, row);
        String escape = call.argumentCount() > 2 ? text(call, 2, row) : "";
        return call.prepared(
                List.of(pattern, escape),
                LikePattern.class,
                unused -> new LikePattern(pattern, LikePattern.escapeCharacter(escape)));
    }

    private String text(Invocation call, int index, int row) {
        String text = ((BytesVector) call.values(index)).string(call.position(index, row));
        return this == IGNORING_CASE ? LetterCase.LOWER.convert(text) : text;
    }
}
