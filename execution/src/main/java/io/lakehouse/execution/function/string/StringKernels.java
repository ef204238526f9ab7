package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;

/** The most common string functions, on bytes. Positions count characters in VARCHAR and bytes in VARBINARY. */
final class StringKernels {
    private StringKernels() {}

    static Vector length(Invocation call) {
        BytesVector strings = call.bytes(0);
        if (hasSingleByteCharacters(strings)) {
            return octetLength(call);
        }
        long[] lengths = new long[call.size()];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = Utf8.countCharacters(strings.data(), strings.offsets()[row], strings.offsets()[row + 1]);
        }
        return call.result(lengths);
    }

    static Vector octetLength(Invocation call) {
        BytesVector strings = call.bytes(0);
        long[] lengths = new long[call.size()];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = strings.length(row);
        }
        return call.result(lengths);
    }

    /** A negative start counts from the end. The part of the range that lies outside the string is dropped. */
    static Vector substring(Invocation call) {
        BytesVector strings = call.bytes(0);
        long[] starts = call.longs(1);
        long[] lengths = call.argumentCount() > 2 ? call.longs(2) : null;
        boolean singleBytes = hasSingleByteCharacters(strings);
        byte[] data = strings.data();
        BytesVector.Builder result = new BytesVector.Builder(call.resultType(), call.size());
        for (int row = 0; row < call.size(); row++) {
            int from = strings.offsets()[row];
            int to = strings.offsets()[row + 1];
            long count = singleBytes ? to - from : Utf8.countCharacters(data, from, to);
            long start = clamp(starts[row], Integer.MIN_VALUE, Integer.MAX_VALUE);
            long first = start < 0 ? count + start : start - 1;
            long end = lengths == null ? count : clamp(first + clamp(lengths[row], 0, 1L << Integer.SIZE), 0, count);
            first = clamp(first, 0, end);
            int firstByte = singleBytes ? from + (int) first : Utf8.skip(data, from, to, first);
            int endByte = singleBytes ? from + (int) end : Utf8.skip(data, firstByte, to, end - first);
            result.append(data, firstByte, endByte - firstByte);
        }
        return result.build().masked(call.validity());
    }

    static Vector concatenate(Invocation call) {
        int[] offsets = new int[call.size() + 1];
        long total = 0;
        for (int row = 0; row < call.size(); row++) {
            long length = 0;
            for (int i = 0; i < call.argumentCount(); i++) {
                length += call.skips(row) ? 0 : ((BytesVector) call.values(i)).length(call.position(i, row));
            }
            total += SizeLimits.checkBytes(length);
            offsets[row + 1] = SizeLimits.checkBatch(total);
        }
        byte[] data = new byte[offsets[call.size()]];
        int[] ends = offsets.clone();
        for (int i = 0; i < call.argumentCount(); i++) {
            BytesVector part = (BytesVector) call.values(i);
            int step = call.position(i, 1);
            for (int row = 0; row < call.size(); row++) {
                if (!call.skips(row)) {
                    System.arraycopy(part.data(), part.offsets()[row * step], data, ends[row], part.length(row * step));
                    ends[row] += part.length(row * step);
                }
            }
        }
        return new BytesVector(call.resultType(), call.size(), offsets, data, call.validity());
    }

    /** The position, from 1, of one argument within another; 0 if it is not there. */
    static Vector position(Invocation call, int textIndex, int soughtIndex) {
        BytesVector strings = call.bytes(textIndex);
        BytesVector sought = (BytesVector) call.values(soughtIndex);
        byte[] needle = sought.bytes(0);
        long[] positions = new long[call.size()];
        for (int row = 0; row < positions.length; row++) {
            needle = call.isConstant(soughtIndex) ? needle : sought.bytes(row);
            int from = strings.offsets()[row];
            int found = Utf8.indexOf(strings.data(), from, strings.offsets()[row + 1], needle);
            positions[row] = found < 0 ? 0 : Utf8.countCharacters(strings.data(), from, found) + 1L;
        }
        return call.result(positions);
    }

    static Vector replace(Invocation call) {
        BytesVector strings = call.bytes(0);
        byte[] data = strings.data();
        byte[] sought = new byte[0];
        byte[] replacement = new byte[0];
        byte[] buffer = new byte[0];
        long total = 0;
        BytesVector.Builder result = new BytesVector.Builder(call.resultType(), call.size());
        for (int row = 0; row < call.size(); row++) {
            sought = bytesOf(call, 1, row, sought);
            replacement = call.argumentCount() > 2 ? bytesOf(call, 2, row, replacement) : replacement;
            int from = strings.offsets()[row];
            int to = call.skips(row) ? from : strings.offsets()[row + 1];
            int length = 0;
            while (from < to) {
                int found = sought.length == 0 ? -1 : Utf8.indexOf(data, from, to, sought);
                int kept = (found < 0 ? to : found) - from;
                int added = found < 0 ? 0 : replacement.length;
                int needed = SizeLimits.checkBytes((long) length + kept + added);
                buffer = needed > buffer.length ? Arrays.copyOf(buffer, 2 * needed) : buffer;
                System.arraycopy(data, from, buffer, length, kept);
                System.arraycopy(replacement, 0, buffer, length + kept, added);
                length = needed;
                from = found < 0 ? to : found + sought.length;
            }
            total = SizeLimits.checkBatch(total + length);
            result.append(buffer, 0, length);
        }
        return result.build().masked(call.validity());
    }

    /** An argument's bytes, for rows that are visited in order. Those of a constant are copied only once. */
    static byte[] bytesOf(Invocation call, int index, int row, byte[] ofPreviousRow) {
        return row > 0 && call.isConstant(index) ? ofPreviousRow : ((BytesVector) call.values(index)).bytes(row);
    }

    private static boolean hasSingleByteCharacters(BytesVector strings) {
        return strings.type().kind() != TypeKind.VARCHAR || Utf8.isAscii(strings);
    }

    private static long clamp(long value, long least, long most) {
        return Math.max(least, Math.min(most, value));
    }
}
