package dev.lrr.testing;

import dev.lrr.LrrSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** A source over an array that logs its calls, and can read short or fail. */
public final class MemorySource implements LrrSource {
  public record Read(long offset, int requested, int returned) {}

  private final byte[] data;
  private final boolean seekable;
  private final List<Read> reads = new ArrayList<>();
  private final List<Long> seeks = new ArrayList<>();
  private IntSupplier readLimit = () -> Integer.MAX_VALUE;
  private Throwable failure;
  private int callsBeforeFailure;
  private long position;
  private int closes;

  public MemorySource(byte[] data, boolean seekable) {
    this.data = data;
    this.seekable = seekable;
  }

  /** Each read returns at most the next value of {@code limit}. */
  public MemorySource withShortReads(IntSupplier limit) {
    readLimit = limit;
    return this;
  }

  /** Lets this many reads and seeks succeed, then throws once. */
  public void failOnceAfter(int calls, Throwable failure) {
    callsBeforeFailure = calls;
    this.failure = failure;
  }

  public List<Read> reads() {
    return reads;
  }

  public List<Long> seeks() {
    return seeks;
  }

  public long bytesRead() {
    return reads.stream().mapToLong(Read::returned).sum();
  }

  public int closes() {
    return closes;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    failIfDue();
    if (position >= data.length) {
      return -1;
    }
    int count = Math.min(Math.min(length, readLimit.getAsInt()), data.length - (int) position);
    System.arraycopy(data, (int) position, buffer, offset, count);
    reads.add(new Read(position, length, count));
    position += count;
    return count;
  }

  @Override
  public boolean isSeekable() {
    return seekable;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void seek(long offset) throws IOException {
    if (!seekable) {
      throw new AssertionError("seek on a source that cannot seek");
    }
    failIfDue();
    seeks.add(offset);
    position = offset;
  }

  @Override
  public String name() {
    return "memory.log";
  }

  @Override
  public void close() {
    closes++;
  }

  private void failIfDue() throws IOException {
    if (failure == null || callsBeforeFailure-- > 0) {
      return;
    }
    Throwable due = failure;
    failure = null;
    switch (due) {
      case IOException e -> throw e;
      case RuntimeException e -> throw e;
      default -> throw (Error) due;
    }
  }
}
