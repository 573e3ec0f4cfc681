package dev.lrr.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The plainest possible splitter. A null delimiter means LF, CR and CRLF. */
public final class Reference {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final byte[] CRLF = {'\r', '\n'};

  /** A line, and the position after its terminator. */
  public record Framed(Line line, int end) {}

  private Reference() {}

  /** The line that starts at this position, or null at the end of the input. */
  public static Framed lineAt(byte[] input, byte[] delimiter, int position) {
    int end = position;
    while (end < input.length && terminatorLength(input, delimiter, end) == 0) {
      end++;
    }
    boolean marked = position == 0 && end >= 3 && matches(input, 0, BYTE_ORDER_MARK);
    int start = marked ? 3 : position;
    if (start >= input.length) {
      return null;
    }
    int next = end == input.length ? end : end + terminatorLength(input, delimiter, end);
    return new Framed(Line.of(position, input, start, end - start), next);
  }

  public static List<Line> lines(byte[] input, byte[] delimiter) {
    var lines = new ArrayList<Line>();
    Framed next = lineAt(input, delimiter, 0);
    while (next != null) {
      lines.add(next.line());
      next = lineAt(input, delimiter, next.end());
    }
    return lines;
  }

  /** The lines that the split {@code [start, start + length)} owns. */
  public static List<Line> lines(byte[] input, byte[] delimiter, long start, long length) {
    int terminator = delimiter == null ? 1 : delimiter.length;
    return lines(input, delimiter).stream()
        .filter(line -> {
          long anchor = Math.max(0, line.offset() - terminator);
          return start <= anchor && anchor - start < length;
        })
        .toList();
  }

  private static int terminatorLength(byte[] input, byte[] delimiter, int at) {
    if (delimiter != null) {
      return matches(input, at, delimiter) ? delimiter.length : 0;
    }
    if (matches(input, at, CRLF)) {
      return 2;
    }
    return input[at] == '\n' || input[at] == '\r' ? 1 : 0;
  }

  private static boolean matches(byte[] input, int at, byte[] pattern) {
    int end = at + pattern.length;
    return end <= input.length && Arrays.equals(input, at, end, pattern, 0, pattern.length);
  }
}
