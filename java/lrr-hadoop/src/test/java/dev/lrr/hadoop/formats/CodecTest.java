package dev.lrr.hadoop.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.testing.Line;
import dev.lrr.testing.Range;
import dev.lrr.testing.Reference;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every codec that Hadoop can run without its native library. */
@ParameterizedClass
@ValueSource(strings = {"a.gz", "a.deflate", "a.bz2", "a.snappy", "a.lz4"})
class CodecTest {
  private static final byte[] TEXT = Compressed.text(1, 20_000, "\r\n");
  private static final List<Line> LINES = Reference.lines(TEXT, null);

  @TempDir Path folder;
  private final String name;

  CodecTest(String name) {
    this.name = name;
  }

  @ParameterizedTest
  @EnumSource
  void readsWhatHadoopDoesHoweverItIsSplit(Api api) throws Exception {
    Path file = Files.write(folder.resolve(name), Compressed.compress(name, TEXT));
    assertThat(api.readWhole(Api.job(), file))
        .isEqualTo(LINES)
        .isEqualTo(Api.readWithHadoop(Api.job(), file, Api.whole(file), null));
    var ranges = Range.between(List.of(0L, 1L, 3L, 500L), Files.size(file));
    assertThat(api.read(Api.job(), file, ranges)).isEqualTo(LINES);
  }

  @ParameterizedTest
  @EnumSource
  void theSuffixMayBeInCapitals(Api api) throws Exception {
    Path file = folder.resolve("журнал " + name.toUpperCase(Locale.ROOT));
    Files.write(file, Compressed.compress(name, TEXT));
    assertThat(api.readWhole(Api.job(), file)).isEqualTo(LINES);
  }

  @ParameterizedTest
  @EnumSource
  void compressedEmptinessHasNoRecord(Api api) throws Exception {
    Path file = Files.write(folder.resolve(name), Compressed.compress(name, new byte[0]));
    assertThat(api.readWhole(Api.job(), file)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void truncationIsAnErrorAfterWholeRecordsOnly(Api api) throws Exception {
    byte[] stored = Compressed.compress(name, TEXT);
    int size = stored.length;
    for (int kept : new int[] {1, 4, 8, size / 2, size - 11, size - 8, size - 3, size - 1}) {
      Path file = Files.write(folder.resolve(name), Arrays.copyOf(stored, kept));
      var split = Api.split(file, Api.whole(file));
      var seen = new ArrayList<Line>();
      assertThatThrownBy(
              () -> api.readInto((line, _) -> seen.add(line), Api.job(), split, null),
              "%d of %d bytes",
              kept,
              size)
          .isInstanceOf(name.endsWith("bz2") ? IOException.class : EOFException.class)
          .hasMessageContainingAll(name, "offset");
      assertThat(seen).isEqualTo(LINES.subList(0, seen.size()));
    }
  }
}
