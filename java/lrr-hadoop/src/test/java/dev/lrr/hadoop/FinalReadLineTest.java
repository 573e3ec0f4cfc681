package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.LrrException;
import dev.lrr.LrrOptions;
import dev.lrr.testing.ChildJvm;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The corners of the inherited {@code readLine()}. */
@SuppressWarnings("deprecation")
@Timeout(120)
class FinalReadLineTest {
  private static final String STACK_TRACES_OFF = "-XX:-StackTraceInThrowable";

  @ParameterizedTest
  @ValueSource(ints = {64 << 10, 32 << 20})
  void refusesALineThatWouldHangIt(int bufferSize) throws IOException {
    int length = (16 << 20) + 1;
    var source = new MemoryStream("first\n" + "x".repeat(length) + "\nlast\n");
    try (var stream = source.open(LrrOptions.defaults().withBufferSize(bufferSize))) {
      assertThat(stream.readLine()).isEqualTo("first");
      assertThatThrownBy(stream::readLine)
          .isInstanceOf(LrrException.class)
          .hasMessageContaining("nextLine()");
      assertThat(stream.readLine()).isEqualTo("last");
      stream.seek(6);
      assertThat(stream.nextLine().length()).isEqualTo(length);
    }
  }

  @Test
  void stopsAtTheSplitsEndAfterAByteRead() throws IOException {
    var split = LrrOptions.defaults().withSplit(0, 4);
    try (var stream = new MemoryStream("one\ntwo\nthree\n").open(split)) {
      assertThat(stream.readLine()).isEqualTo("one");
      assertThat(stream.readByte()).isEqualTo((byte) 't');
      assertThat(stream.readLine()).isNull();
    }
  }

  @Test
  void anOuterDataInputStreamGetsRawBytes() throws IOException {
    String garbled = new String("中文".getBytes(UTF_8), ISO_8859_1);
    try (var stream = new MemoryStream("中文\n中文\n").open()) {
      for (InputStream raw : List.of(stream, stream.getWrappedStream())) {
        assertThat(new DataInputStream(raw).readLine()).isEqualTo(garbled);
      }
    }
  }

  @Test
  void needsNoStackTracesAfterJava8() throws Exception {
    assertThat(runProbe(STACK_TRACES_OFF, "25")).contains("readLine is right");
  }

  @Test
  void usesStackTracesOnJava8() throws Exception {
    assertThat(runProbe("-XX:+StackTraceInThrowable", "1.8")).contains("readLine is right");
  }

  @Test
  void namesTheFlagThatHidesThemOnJava8() throws Exception {
    assertThat(runProbe(STACK_TRACES_OFF, "1.8")).contains(STACK_TRACES_OFF, "nextLine is right");
  }

  private static String runProbe(String flag, String version) throws Exception {
    var command = ChildJvm.command(Probe.class, flag);
    command.add(version);
    var child = ChildJvm.run(command);
    assertThat(child.status()).as(child.output()).isZero();
    return child.output();
  }

  /** Reads a line the way that the given Java version would. */
  static final class Probe {
    private Probe() {}

    static void main(String[] arguments) throws IOException {
      System.setProperty("java.specification.version", arguments[0]);
      try (var stream = new MemoryStream("é中文\n").open()) {
        try {
          boolean right = stream.readUnsignedShort() == 0xC3A9 && stream.readLine().equals("中文");
          IO.println("readLine is " + (right ? "right" : "wrong"));
        } catch (IOException e) {
          IO.println(e.getMessage());
          IO.println("nextLine is " + (stream.nextLine().endsWith("中文") ? "right" : "wrong"));
        }
      }
    }
  }
}
