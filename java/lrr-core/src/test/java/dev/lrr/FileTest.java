package dev.lrr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.testing.ChildJvm;
import dev.lrr.testing.Line;
import dev.lrr.testing.Readers;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTest {
  private static final LrrOptions DEFAULTS = LrrOptions.defaults();

  @TempDir Path directory;

  @Test
  void aMissingFileOrDirectoryIsNamed() {
    Path missing = directory.resolve("missing.log");
    assertThatIOException()
        .isThrownBy(() -> lines(missing, DEFAULTS))
        .withMessageContaining(missing.toString());
    assertThatIOException()
        .isThrownBy(() -> lines(directory, DEFAULTS))
        .withMessageContainingAll(directory.toString(), "directory");
  }

  @Test
  void splitsAtTheExtremes() throws IOException {
    Path file = Files.writeString(directory.resolve("it's $a \"log\""), "a\nb\n");
    assertThat(lines(file, DEFAULTS.withSplit(0, 0))).isEmpty();
    assertThat(lines(file, DEFAULTS.withSplit(4, 10))).isEmpty();
    assertThat(lines(file, DEFAULTS.withSplit(1000, 10))).isEmpty();
    assertThat(lines(file, DEFAULTS.withSplit(Long.MAX_VALUE, Long.MAX_VALUE))).isEmpty();
    assertThat(lines(file, DEFAULTS.withSplit(1, Long.MAX_VALUE)))
        .containsExactly(new Line(2, "b"));
  }

  @Test
  void offsetsPassFourGibibytes() throws IOException {
    long far = (1L << 32) - 3;
    Path file = directory.resolve("sparse.log");
    try (var out = new RandomAccessFile(file.toFile(), "rw")) {
      out.seek(far);
      out.writeBytes("\nacross\nbeyond\n");
    }
    try (var reader = LrrReader.open(file, DEFAULTS.withSplit(far - 10, 100))) {
      reader.mark(0);
      assertThat(Readers.rest(reader))
          .containsExactly(new Line(far + 1, "across"), new Line(far + 8, "beyond"));
      assertThat(reader.position()).isEqualTo(far + 15);
      reader.seek(far + 10);
      assertThat(reader.nextLine()).isEqualTo("yond");
      reader.reset();
      assertThat(reader.nextLine()).isEqualTo("across");
    }
  }

  @Test
  void aReadAfterTheEndAsksTheFileAgain() throws IOException {
    Path file = Files.writeString(directory.resolve("growing.log"), "a\n");
    try (var reader = LrrReader.open(file)) {
      assertThat(reader.lines()).containsExactly("a");
      Files.writeString(file, "a\nb\n");
      assertThat(reader.nextLine()).isEqualTo("b");
    }
  }

  @Test
  void aSkipStopsAtTheEndThoughTheSourceStandsPastIt() throws IOException {
    try (var reader = LrrReader.open(Files.write(directory.resolve("a"), new byte[100]))) {
      reader.mark(0);
      reader.seek(1000);
      reader.reset();
      assertThat(reader.skip(500)).isEqualTo(100);
    }
  }

  @Test
  void aNamedPipeIsReadAsAStream() throws Exception {
    Path pipe = directory.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    try (var threads = Executors.newSingleThreadExecutor()) {
      var writing = threads.submit(() -> Files.writeString(pipe, "a\nb\n"));
      assertThat(lines(pipe, DEFAULTS)).containsExactly(new Line(0, "a"), new Line(2, "b"));
      writing.get();
    }
  }

  @Test
  void badArgumentsMoveNothing() throws IOException {
    assertThatNullPointerException().isThrownBy(() -> LrrReader.open((Path) null));
    assertThatNullPointerException().isThrownBy(() -> LrrReader.open((InputStream) null));
    assertThatNullPointerException().isThrownBy(() -> LrrReader.open((LrrSource) null));
    try (var reader = LrrReader.open(Files.writeString(directory.resolve("a.log"), "a\n"))) {
      assertThatNullPointerException().isThrownBy(() -> reader.read(null, 0, 1));
      assertThatThrownBy(() -> reader.read(new byte[1], 1, 1))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> reader.seek(-1)).hasMessageContaining("-1");
      assertThat(reader.read(new byte[0])).isZero();
      assertThat(reader.skip(-1)).isZero();
      assertThat(reader.nextLine()).isEqualTo("a");
    }
  }

  private static List<Line> lines(Path file, LrrOptions options) throws IOException {
    try (var reader = LrrReader.open(file, options)) {
      return Readers.rest(reader);
    }
  }

  @Test
  void anAsciiLocaleReadsAnyScriptInPathAndText() throws Exception {
    // A URI gives the name's bytes, whatever the locale of this JVM.
    Files.writeString(Path.of(URI.create(directory.toUri() + "%E6%97%A5.log")), "\uFEFF上é\r\n");
    var command = ChildJvm.command(FirstLine.class);
    command.add(directory.toString());
    var child = new ProcessBuilder(command);
    child.environment().put("LC_ALL", "C");
    Process process = child.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(output)
        .as(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .isEqualTo("上é");
  }

  @Test
  void aGrowingFileGivesOnlyWholeLines() throws IOException {
    Path log = Files.createFile(directory.resolve("log"));
    var lines = new ArrayList<String>();
    try (var reader = LrrReader.open(log, LrrOptions.defaults().with("unterminated", "hold"))) {
      for (byte next : "\uFEFFé1\r\n\r\ntwo\rthree\nhalf".getBytes(UTF_8)) {
        Files.write(log, new byte[] {next}, APPEND);
        reader.lines().forEach(lines::add);
      }
    }
    assertThat(lines).containsExactly("é1", "", "two", "three");
  }

  /** Prints the first line of the only file in a folder, as UTF-8. */
  public static final class FirstLine {
    private FirstLine() {}

    public static void main(String[] args) throws IOException {
      try (var files = Files.list(Path.of(args[0]));
          var reader = LrrReader.open(files.findFirst().orElseThrow())) {
        System.out.write(reader.nextLine().getBytes(UTF_8));
        System.out.flush();
      }
    }
  }
}
