package dev.lrr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.Line;
import dev.lrr.testing.RandomInput;
import dev.lrr.testing.Readers;
import dev.lrr.testing.Reference;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
  private static final LrrOptions DEFAULTS = LrrOptions.defaults();

  @Test
  void batchesHoldEveryLine() throws IOException {
    for (var input : RandomInput.first(1000)) {
      try (var reader = LrrReader.open(input.source(true), input.options())) {
        assertThat(rest(reader, new LrrBatch(), ISO_8859_1))
            .as("%s", input)
            .isEqualTo(reference(input));
      }
    }
  }

  @Test
  void aLiteralKeepsExactlyTheLinesThatHoldIt() throws IOException {
    for (var input : RandomInput.first(2000)) {
      // Cut from the input, so that it often runs into a terminator.
      int from = input.random.nextInt(input.bytes.length + 1);
      byte[] literal = Arrays.copyOfRange(input.bytes, from, from + input.random.nextInt(4));
      String text = new String(literal, ISO_8859_1);
      try (var reader = LrrReader.open(input.source(true), input.options())) {
        assertThat(rest(reader, new LrrBatch(literal), ISO_8859_1))
            .as("%s", input)
            .isEqualTo(reference(input).stream().filter(line -> line.contains(text)).toList());
      }
    }
  }

  @Test
  void aLiteralIsSoughtInWhatTruncationLeaves() throws IOException {
    var options = DEFAULTS.with("max_line_length", "3").with("long_lines", "truncate");
    try (var reader = Readers.open("abcx\nxabc\nx\n", options)) {
      assertThat(rest(reader, new LrrBatch(new byte[] {'x'}), UTF_8)).containsExactly("xab", "x");
    }
  }

  @Test
  void batchesShareThePosition() throws IOException {
    try (var reader = Readers.open("line\n".repeat(10_000))) {
      var batch = new LrrBatch();
      int lines = 0;
      while (reader.nextLine() != null) {
        reader.nextBatch(batch);
        lines += 1 + batch.size();
        assertThat(reader.position()).isEqualTo(5L * lines);
      }
      assertThat(lines).isEqualTo(10_000);
    }
  }

  @Test
  void anotherCharsetArrivesInUtf8() throws IOException {
    var gbk = Charset.forName("GBK");
    try (var reader = Readers.open("中文\n".repeat(5000).getBytes(gbk), DEFAULTS.withCharset(gbk))) {
      assertThat(rest(reader, new LrrBatch(), UTF_8)).hasSize(5000).containsOnly("中文");
    }
  }

  @Test
  void aBatchStopsBeforeAMalformedLine() throws IOException {
    byte[] bytes = ("good\n".repeat(100) + "\u00FF\nlast").getBytes(ISO_8859_1);
    try (var reader = Readers.open(bytes, DEFAULTS.with("malformed", "fail"))) {
      var batch = new LrrBatch();
      for (int lines = 0; lines < 100; lines += batch.size()) {
        assertThat(reader.nextBatch(batch)).isTrue();
      }
      var failure = Readers.assertFails(LrrException.Kind.ENCODING, () -> reader.nextBatch(batch));
      assertThat(failure.offset()).isEqualTo(500);
      assertThat(rest(reader, batch, UTF_8)).containsExactly("last");
    }
  }

  private static List<String> reference(RandomInput input) {
    return Reference.lines(input.bytes, input.delimiter).stream().map(Line::content).toList();
  }

  private static List<String> rest(LrrReader reader, LrrBatch batch, Charset charset)
      throws IOException {
    var lines = new ArrayList<String>();
    while (reader.nextBatch(batch)) {
      for (int line = 0; line < batch.size(); line++) {
        lines.add(new String(batch.bytes(), batch.start(line), batch.length(line), charset));
      }
    }
    return lines;
  }
}
