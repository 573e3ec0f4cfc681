package dev.lrr;

import static dev.lrr.LrrException.Kind.LINE_TOO_LONG;
import static dev.lrr.testing.Readers.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.lrr.testing.MemorySource;
import dev.lrr.testing.Readers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class MemoryUseTest {
  @Test
  void aHugeLineIsReadAndItsMemoryGivenBack() throws IOException {
    String huge = "0123456789".repeat(1_430_000);
    try (var reader = Readers.open("first\n" + huge + "\r\n" + "short\n".repeat(500_000))) {
      assertThat(reader.nextLine()).isEqualTo("first");
      assertThat(huge.equals(reader.nextLine())).as("the huge line is intact").isTrue();
      for (int i = 0; i < 500_000; i++) {
        assertThat(reader.next()).isTrue();
      }
      assertThat(reader.bytes().length).isLessThan(1 << 20);
      assertThat(reader.next()).isFalse();
    }
  }

  @Test
  void aLineOverTheLimitFailsWithoutBeingRead() throws IOException {
    var source = new MemorySource(new byte[8 << 20], false);
    try (var reader =
        LrrReader.open(source, LrrOptions.defaults().with("max_line_length", "1000"))) {
      assertThat(assertFails(LINE_TOO_LONG, reader::next))
          .hasMessageContainingAll("memory.log", "1000");
      assertThat(source.bytesRead()).isLessThan(1 << 20);
    }
  }

  @Test
  void viewsAllocateNothingPerLine() throws IOException {
    int lineCount = 500_000;
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (var reader = Readers.open("a short line\n".repeat(lineCount + 1))) {
      assertThat(reader.next()).isTrue();
      long before = threads.getCurrentThreadAllocatedBytes();
      long content = 0;
      while (reader.next()) {
        content += reader.length();
      }
      long allocated = threads.getCurrentThreadAllocatedBytes() - before;
      assertThat(content).isEqualTo(12L * lineCount);
      assertThat(allocated).isLessThan(lineCount);
    }
  }
}
