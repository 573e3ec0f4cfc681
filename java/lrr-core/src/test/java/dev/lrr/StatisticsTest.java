package dev.lrr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.LrrStats.Counter;
import dev.lrr.testing.Readers;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  @Test
  void statisticsAreExactAtEveryLineAndOutliveClosing() throws IOException {
    byte[] stored = "\nab\n\u00ff\ntoo long\n".repeat(700).getBytes(ISO_8859_1);
    var reader =
        Readers.open(
            stored,
            LrrOptions.defaults()
                .with("malformed", "replace")
                .with("max_line_length", "4")
                .with("long_lines", "truncate"));
    for (int line = 1; line <= 2403; line++) {
      reader.nextLine();
      LrrStats stats = reader.stats();
      assertThat(stats.get(Counter.LINES)).isEqualTo(line);
      assertThat(stats.get(Counter.REPLACED_LINES)).isEqualTo((line + 1) / 4);
      assertThat(stats.get(Counter.TRUNCATED_LINES)).isEqualTo(line / 4);
    }
    String before = reader.stats().toString();
    reader.close();
    assertThat(reader.stats()).hasToString(before);
    assertThat(reader.stats().lineLengths()).startsWith(601, 601, 601, 600, 0);
  }

  @Test
  void peekedAndShortenedLinesCountAsTheyWereReturned() throws IOException {
    try (var reader = Readers.open("abcd\n".repeat(500).getBytes(UTF_8), LrrOptions.defaults())) {
      for (int line = 0; line < 500; line++) {
        reader.mark(0);
        assertThat(reader.nextLine()).isEqualTo("abcd");
        reader.reset();
        assertThat(reader.read()).isEqualTo('a');
        assertThat(reader.nextLine()).isEqualTo("bcd");
      }
      assertThat(reader.stats().asMap())
          .containsEntry("seeks", 500L)
          .containsEntry("lines_up_to_3", 500L)
          .containsEntry("lines_up_to_7", 1000L);
    }
  }
}
