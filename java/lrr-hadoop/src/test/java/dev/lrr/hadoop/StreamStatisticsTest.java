package dev.lrr.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.LrrStats;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("deprecation") // readLine()
class StreamStatisticsTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void statisticsAreLiveMergedAndOutliveTheStream() throws IOException {
    var stream = open("one\ntwo\nthree\nfour\n");
    var statistics = stream.getIOStatistics();
    assertThat(List.of(stream.readLine(), stream.readLine())).containsExactly("one", "two");
    assertThat(statistics.counters())
        .containsEntry("lrr_lines", 2L)
        .containsEntry("stream_read_bytes", 19L);
    assertThat(stream.readLine()).isEqualTo("three");
    stream.close();
    assertThat(statistics.counters())
        .containsEntry("lrr_lines", 3L)
        .containsEntry("lrr_lines_up_to_3", 2L)
        .containsEntry("lrr_lines_up_to_7", 3L);
  }

  @Test
  void pollingDoesNotDisturbReadLine() throws IOException {
    try (var stream = open("plain\r\né上\n".repeat(3000))) {
      var done = new AtomicBoolean();
      var poller =
          CompletableFuture.runAsync(() -> {
            while (!done.get()) {
              assertThat(stream.stats().get(LrrStats.Counter.LINES)).isBetween(0L, 6000L);
            }
          });
      var lines = new ArrayList<String>();
      try {
        for (String line = stream.readLine(); line != null; line = stream.readLine()) {
          lines.add(line);
        }
      } finally {
        done.set(true);
      }
      poller.join();
      assertThat(lines)
          .isEqualTo(
              Collections.nCopies(3000, List.of("plain", "é上")).stream()
                  .flatMap(List::stream)
                  .toList());
      assertThat(stream.stats().get(LrrStats.Counter.LINES)).isEqualTo(6000);
    }
  }

  private LrrInputStream open(String text) throws IOException {
    var path = new Path(Files.writeString(folder.resolve("a"), text).toUri());
    return LrrInputStream.open(FileSystem.getLocal(new Configuration()).getRaw(), path);
  }
}
