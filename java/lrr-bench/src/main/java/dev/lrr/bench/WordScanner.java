package dev.lrr.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A peer in plain Java: finds LF, CR and CRLF eight bytes a step, and shows lines in place. */
final class WordScanner implements Closeable {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private final InputStream in;
  private byte[] bytes;
  private long dropped;
  private int position;
  private int limit;
  private int start;
  private int length;

  WordScanner(InputStream in, int bufferSize) {
    this.in = in;
    bytes = new byte[bufferSize];
  }

  /** Moves to the next line, or returns false at the end. */
  boolean next() throws IOException {
    int end = findTerminator(position);
    // The last byte may be the first half of a CRLF.
    while (end >= limit - 1) {
      int scanned = end - position;
      boolean more = fill();
      end = findTerminator(scanned);
      if (!more) {
        break;
      }
    }
    start = position;
    length = end - start;
    boolean crlf = end + 1 < limit && bytes[end] == '\r' && bytes[end + 1] == '\n';
    position = Math.min(end + (crlf ? 2 : 1), limit);
    return position > start;
  }

  byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  int length() {
    return length;
  }

  /** How many bytes of the stream the lines so far have taken. */
  long consumed() {
    return dropped + position;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Returns the limit if there is none. */
  private int findTerminator(int from) {
    int at = from;
    for (; at <= limit - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long lf = word ^ (ONES * '\n');
      long cr = word ^ (ONES * '\r');
      // A zero byte borrows. That can flag bytes above it too, but never one below.
      long hits = (((lf - ONES) & ~lf) | ((cr - ONES) & ~cr)) & (ONES << 7);
      if (hits != 0) {
        return at + (Long.numberOfTrailingZeros(hits) >> 3);
      }
    }
    while (at < limit && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  /** Moves the unfinished line to the front and reads more. Returns false at the end. */
  private boolean fill() throws IOException {
    if (position > 0) {
      System.arraycopy(bytes, position, bytes, 0, limit - position);
      dropped += position;
      limit -= position;
      position = 0;
    } else if (limit == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * limit);
    }
    int count = in.read(bytes, limit, bytes.length - limit);
    limit += Math.max(count, 0);
    return count >= 0;
  }
}
