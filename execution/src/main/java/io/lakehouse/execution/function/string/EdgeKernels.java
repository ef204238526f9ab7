package io.lakehouse.execution.function.string;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;

/** The functions that test, keep or remove the ends of strings, on bytes. */
final class EdgeKernels {
    private EdgeKernels() {}

    /** Removes white space, or the characters of a second argument. */
    enum Trim implements Kernel {
        START,
        END,
        BOTH;

        @Override
        public Vector apply(Invocation call) {
            BytesVector strings = call.bytes(0);
            byte[] data = strings.data();
            BytesVector.Builder result = new BytesVector.Builder(call.resultType(), call.size());
            for (int row = 0; row < call.size(); row++) {
                int from = strings.offsets()[row];
                int to = strings.offsets()[row + 1];
                if (call.argumentCount() > 1) {
                    int[] offsets = ((BytesVector) call.values(1)).offsets();
                    int position = call.position(1, row);
                    SizeLimits.checkSearch(to - from, offsets[position + 1] - offsets[position]);
                }
                while (this != END && from < to) {
                    int next = Utf8.skip(data, from, to, 1);
                    if (!isRemoved(call, row, data, from, next)) {
                        break;
                    }
                    from = next;
                }
                while (this != START && from < to) {
                    int last = Utf8.skipBack(data, from, to, 1);
                    if (!isRemoved(call, row, data, last, to)) {
                        break;
                    }
                    to = last;
                }
                result.append(data, from, to - from);
            }
            return result.build().masked(call.validity());
        }

        /** Whether the one character in this range goes. */
        private static boolean isRemoved(Invocation call, int row, byte[] data, int from, int to) {
            if (call.argumentCount() == 1) {
                return Character.isWhitespace(
                        to - from == 1 ? data[from] : new String(data, from, to - from, UTF_8).codePointAt(0));
            }
            BytesVector characters = (BytesVector) call.values(1);
            int position = call.position(1, row);
            for (int start = characters.offsets()[position];
                    start + to - from <= characters.offsets()[position + 1];
                    start++) {
                if (Arrays.equals(data, from, to, characters.data(), start, start + to - from)) {
                    return true;
                }
            }
            return false;
        }
    }

    static Vector startsWith(Invocation call) {
        return hasAtEdge(call, Side.START);
    }

    static Vector endsWith(Invocation call) {
        return hasAtEdge(call, Side.END);
    }

    static Vector left(Invocation call) {
        return keep(call, Side.START);
    }

    static Vector right(Invocation call) {
        return keep(call, Side.END);
    }

    private enum Side {
        START,
        END
    }

    private static Vector hasAtEdge(Invocation call, Side side) {
        BytesVector strings = call.bytes(0);
        byte[] edge = new byte[0];
        long[] bits = Bits.allClear(call.size());
        for (int row = 0; row < call.size(); row++) {
            edge = StringKernels.bytesOf(call, 1, row, edge);
            int to = strings.offsets()[row + 1];
            int from = side == Side.START ? strings.offsets()[row] : Math.max(strings.offsets()[row], to - edge.length);
            if (Utf8.startsWith(strings.data(), from, to, edge)) {
                Bits.set(bits, row);
            }
        }
        return call.booleanResult(bits);
    }

    /** A negative count is the number of characters to drop from the other side. */
    private static Vector keep(Invocation call, Side side) {
        BytesVector strings = call.bytes(0);
        long[] counts = call.longs(1);
        byte[] data = strings.data();
        BytesVector.Builder result = new BytesVector.Builder(call.resultType(), call.size());
        for (int row = 0; row < call.size(); row++) {
            int from = strings.offsets()[row];
            int to = strings.offsets()[row + 1];
            long count = Math.abs(Math.max(counts[row], -Long.MAX_VALUE));
            boolean countsFromStart = (side == Side.START) == (counts[row] >= 0);
            int cut = countsFromStart
                    ? Utf8.skip(data, from, to, count)
                    : Math.max(from, Utf8.skipBack(data, from, to, count));
            if (side == Side.START) {
                result.append(data, from, cut - from);
            } else {
                result.append(data, cut, to - cut);
            }
        }
        return result.build().masked(call.validity());
    }
}
