package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.LrrOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Several threads on one stream. */
@Timeout(120)
class SharedStreamTest {
  private static final List<String> LINES =
      IntStream.range(0, 20_000)
          .mapToObj(n -> (n % 7 == 0 ? "行 %05d" : "row %05d").formatted(n))
          .toList();
  private static final byte[] INPUT =
      LINES.stream().collect(joining("\r\n", "", "\r\n")).getBytes(UTF_8);
  private static final int LINE_BYTES = INPUT.length / LINES.size();
  private static final List<LineMethod> THREAD_SAFE =
      List.of(LineMethod.NEXT_LINE, LineMethod.TEXT, LineMethod.LINES);

  @AutoClose("shutdownNow")
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private static LrrInputStream open() throws IOException {
    return new MemoryStream(INPUT).open(LrrOptions.defaults().withBufferSize(256));
  }

  private List<String> runTogether(List<Callable<List<String>>> tasks) throws Exception {
    var lines = new ArrayList<String>();
    for (var task : threads.invokeAll(tasks)) {
      lines.addAll(task.get());
    }
    return lines;
  }

  private static List<Callable<List<String>>> lineReaders(LrrInputStream stream) {
    var tasks = new ArrayList<Callable<List<String>>>();
    THREAD_SAFE.forEach(method -> tasks.add(() -> method.rest(stream)));
    return tasks;
  }

  @Test
  void eachLineGoesToExactlyOneThread() throws Exception {
    try (var stream = open()) {
      var tasks = lineReaders(stream);
      tasks.add(() -> stream.lines().parallel().toList());
      assertThat(runTogether(tasks).stream().sorted().toList())
          .isEqualTo(LINES.stream().sorted().toList());
    }
  }

  @Test
  void linesStayWholeBesideSeekMarkAndReset() throws Exception {
    try (var stream = open()) {
      var tasks = lineReaders(stream);
      tasks.add(() -> {
        var random = new Random(1);
        for (int round = 0; round < 5000; round++) {
          stream.mark(0);
          stream.seek((long) random.nextInt(LINES.size()) * LINE_BYTES);
          assertThat(stream.getPos() % LINE_BYTES).isZero();
          stream.reset();
        }
        return List.of();
      });
      assertThat(runTogether(tasks)).isNotEmpty().allMatch(Set.copyOf(LINES)::contains);
    }
  }

  @ParameterizedTest
  @EnumSource
  void positionedReadsDoNotDisturbARefill(LineMethod method) throws Exception {
    var source =
        new MemoryStream(INPUT) {
          @Override
          public void seek(long target) throws IOException {
            super.seek(target);
            Thread.onSpinWait(); // Invites a refill while the source stands elsewhere.
          }
        };
    try (var stream = source.open(LrrOptions.defaults().withBufferSize(64))) {
      var lines = threads.submit(() -> method.rest(stream));
      var random = new Random(2);
      var bytes = new byte[20];
      do {
        int at = random.nextInt(INPUT.length - bytes.length);
        stream.readFully(at, bytes);
        assertThat(bytes).isEqualTo(Arrays.copyOfRange(INPUT, at, at + bytes.length));
      } while (!lines.isDone());
      assertThat(lines.get()).isEqualTo(LINES);
    }
  }

  @Test
  void racingByteReadsGiveAtMostAnIoExceptionAndLeaveTheStreamUsable() throws Exception {
    try (var stream = open()) {
      List<Callable<?>> calls =
          List.of(
              () -> LineMethod.FINAL_READ_LINE.next(stream), stream::readByte, stream::nextLine);
      var tasks = new ArrayList<Callable<List<String>>>();
      for (var call : calls) {
        tasks.add(() -> {
          for (int round = 0; round < 30_000; round++) {
            try {
              call.call();
            } catch (IOException _) {
              stream.seek(0);
            }
          }
          return List.of();
        });
      }
      runTogether(tasks);
      stream.seek(0);
      assertThat(LineMethod.FINAL_READ_LINE.rest(stream)).isEqualTo(LINES);
    }
  }

  @ParameterizedTest
  @EnumSource
  void closingUnderAReaderGivesAnIoException(LineMethod method) throws Exception {
    var whole = Set.copyOf(LINES);
    for (int round = 0; round < 50; round++) {
      var stream = open();
      var reading = new CompletableFuture<Void>();
      var reader =
          threads.submit(() ->
              assertThatIOException()
                  .isThrownBy(() -> {
                    while (true) {
                      String line = method.next(stream);
                      reading.complete(null);
                      assertThat(line == null || whole.contains(line)).isTrue();
                    }
                  }));
      reading.get();
      stream.close();
      reader.get();
    }
  }

  @Test
  void closeDoesNotWaitForABlockedRead() throws Exception {
    var blocked = new CompletableFuture<Void>();
    var released = new CompletableFuture<Void>();
    var source =
        new MemoryStream(INPUT) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            blocked.complete(null);
            released.join();
            throw new IOException("socket closed");
          }

          @Override
          public void close() {
            released.complete(null);
          }
        };
    var stream = source.open();
    var reader = threads.submit(stream::nextLine);
    blocked.get();
    stream.close();
    assertThatThrownBy(reader::get).hasCauseInstanceOf(IOException.class);
  }
}
