package dev.lrr.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A reader's lines as a stream. It never reads ahead, so the position stays exact. */
public final class LineStream extends Spliterators.AbstractSpliterator<String> {
  /** Gives null at the end. */
  public interface Lines {
    String next() throws IOException;
  }

  private final Lines lines;

  private LineStream(Lines lines) {
    super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
    this.lines = lines;
  }

  public static Stream<String> of(Lines lines) {
    return StreamSupport.stream(new LineStream(lines), false);
  }

  @Override
  public boolean tryAdvance(Consumer<? super String> action) {
    String line;
    try {
      line = lines.next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (line != null) {
      action.accept(line);
    }
    return line != null;
  }
}
