package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lrr.LrrOptions;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;

/** A Hadoop stream with the default positioned read, which seeks away and back. */
class MemoryStream extends FSInputStream {
  private final byte[] data;
  private volatile int position;

  int maxRead = Integer.MAX_VALUE;
  IOException nextFailure;
  volatile boolean closed;

  MemoryStream(byte[] data) {
    this.data = data;
  }

  MemoryStream(String text) {
    this(text.getBytes(UTF_8));
  }

  LrrInputStream open() throws IOException {
    return new LrrInputStream(new FSDataInputStream(this));
  }

  LrrInputStream open(LrrOptions options) throws IOException {
    return new LrrInputStream(new FSDataInputStream(this), options);
  }

  @Override
  public int read() throws IOException {
    var one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (nextFailure != null) {
      var failure = nextFailure;
      nextFailure = null;
      throw failure;
    }
    int from = position;
    if (from == data.length) {
      return -1;
    }
    int count = Math.min(Math.min(length, maxRead), data.length - from);
    System.arraycopy(data, from, buffer, offset, count);
    position = from + count;
    return count;
  }

  @Override
  public void seek(long target) throws IOException {
    if (target < 0 || target > data.length) {
      throw new EOFException("cannot seek to " + target);
    }
    position = (int) target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() {
    closed = true;
  }
}
