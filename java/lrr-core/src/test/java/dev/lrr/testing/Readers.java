package dev.lrr.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.lrr.LrrException;
import dev.lrr.LrrOptions;
import dev.lrr.LrrReader;
import dev.lrr.LrrSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.function.Executable;

/** Short ways to open, drain and check a reader. */
public final class Readers {
  private Readers() {}

  public static LrrOptions delimitedBy(byte[] delimiterOrNull) {
    var defaults = LrrOptions.defaults();
    return delimiterOrNull == null ? defaults : defaults.withDelimiter(delimiterOrNull);
  }

  public static LrrReader open(String text) throws IOException {
    return open(text, LrrOptions.defaults());
  }

  public static LrrReader open(String text, LrrOptions options) throws IOException {
    return open(text.getBytes(UTF_8), options);
  }

  public static LrrReader open(byte[] bytes, LrrOptions options) throws IOException {
    return LrrReader.open(new MemorySource(bytes, true), options);
  }

  /** The next view, copied, or null at the end. */
  public static Line next(LrrReader reader) throws IOException {
    return reader.next() ? current(reader) : null;
  }

  public static Line current(LrrReader reader) {
    return Line.of(reader.offset(), reader.bytes(), reader.start(), reader.length());
  }

  public static List<Line> rest(LrrReader reader) throws IOException {
    var lines = new ArrayList<Line>();
    while (reader.next()) {
      lines.add(current(reader));
    }
    return lines;
  }

  public static List<Line> readAll(LrrSource source, LrrOptions options) throws IOException {
    try (var reader = LrrReader.open(source, options)) {
      return rest(reader);
    }
  }

  public static LrrException assertFails(LrrException.Kind kind, Executable call) {
    LrrException failure = assertThrows(LrrException.class, call);
    assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
    return failure;
  }
}
