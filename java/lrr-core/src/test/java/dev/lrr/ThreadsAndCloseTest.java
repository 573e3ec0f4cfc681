package dev.lrr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.testing.MemorySource;
import dev.lrr.testing.Readers;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThreadsAndCloseTest {
  private static final List<String> LINES =
      IntStream.range(0, 20_000).mapToObj("línea %05d"::formatted).toList();
  private static final String TEXT = String.join("\n", LINES);
  private static final LrrOptions SMALL_BUFFER = LrrOptions.defaults().withBufferSize(100);

  @Test
  void threadsShareTheLinesExactlyOnce() throws Exception {
    try (var reader = Readers.open(TEXT, SMALL_BUFFER);
        var threads = Executors.newFixedThreadPool(4)) {
      Callable<List<String>> drain = () -> reader.lines().toList();
      var seen = new ArrayList<String>();
      for (var share : threads.invokeAll(Collections.nCopies(4, drain))) {
        assertThat(share.get()).isSorted();
        seen.addAll(share.get());
      }
      assertThat(seen.stream().sorted().toList()).isEqualTo(LINES);
    }
  }

  @Test
  void linesStayWholeBesideMarkResetAndSeek() throws Exception {
    try (var reader = Readers.open(TEXT, SMALL_BUFFER);
        var threads = Executors.newSingleThreadExecutor()) {
      var lines = threads.submit(() -> reader.lines().toList());
      for (int i = 0; i < 2000; i++) {
        reader.mark(0);
        reader.seek(0);
        reader.reset();
      }
      assertThat(lines.get()).isNotEmpty().allMatch(line -> line.matches("línea \\d{5}"));
    }
  }

  @Test
  void closingUnderAReaderGivesAtMostAnIoException() throws Exception {
    try (var threads = Executors.newSingleThreadExecutor()) {
      for (int round = 0; round < 100; round++) {
        var reader = Readers.open(TEXT, SMALL_BUFFER);
        var started = new CountDownLatch(1);
        var reading = threads.submit(() -> readUntilClosed(reader, started));
        started.await();
        reader.close();
        assertThat(reading.get()).hasMessageContaining("closed");
      }
    }
  }

  @Test
  void closingWakesAReaderThatWaitsOnItsSource() throws Exception {
    var source = new StalledSource(new CountDownLatch(1), new CountDownLatch(1));
    var reader = LrrReader.open(source);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var reading = threads.submit(() -> reader.nextLine());
      source.waiting().await();
      reader.close();
      assertThatThrownBy(reading::get).hasCauseInstanceOf(IOException.class);
    }
  }

  @Test
  void interruptsLoseNoLine() throws Exception {
    var source =
        new FilterInputStream(new ByteArrayInputStream(TEXT.getBytes(UTF_8))) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            if (Thread.interrupted()) {
              throw new InterruptedIOException();
            }
            return super.read(buffer, offset, length);
          }
        };
    try (var reader = LrrReader.open(source, SMALL_BUFFER)) {
      var reading = new FutureTask<>(() -> readThroughInterrupts(reader));
      Thread thread = Thread.ofPlatform().start(reading);
      while (!reading.isDone()) {
        thread.interrupt();
        LockSupport.parkNanos(100_000);
      }
      assertThat(reading.get()).isEqualTo(LINES);
    }
  }

  @Test
  void anInterruptEndsAWaitOnAPipe() throws Exception {
    var pipe = Pipe.open();
    try (var _ = pipe.sink();
        var reader = LrrReader.open(Channels.newInputStream(pipe.source()))) {
      var reading = new FutureTask<>(() -> reader.nextLine());
      Thread.ofPlatform().start(reading).interrupt();
      assertThatThrownBy(reading::get).hasCauseInstanceOf(ClosedByInterruptException.class);
    }
  }

  @Test
  void aClosedReaderServesNothingFromItsBuffer() throws IOException {
    var reader = Readers.open("a\nb\nc\n");
    assertThat(reader.nextLine()).isEqualTo("a");
    reader.close();
    reader.mark(1);
    assertThatIOException().isThrownBy(reader::nextLine);
    assertThatIOException().isThrownBy(reader::next);
    assertThatIOException().isThrownBy(reader::read);
    assertThatIOException().isThrownBy(reader::reset);
    assertThatIOException().isThrownBy(() -> reader.seek(0));
  }

  @ParameterizedTest
  @CsvSource({"false,1", "true,0"})
  void theSourceIsClosedOnceUnlessLeftOpen(boolean leaveOpen, int closes) throws IOException {
    var source = new MemorySource(new byte[1], true);
    var reader = LrrReader.open(source, LrrOptions.defaults().withLeaveOpen(leaveOpen));
    reader.close();
    reader.close();
    assertThat(source.closes()).isEqualTo(closes);
  }

  private static List<String> readThroughInterrupts(LrrReader reader) throws IOException {
    var lines = new ArrayList<String>();
    Thread.currentThread().interrupt();
    while (true) {
      try {
        String line = reader.nextLine();
        if (line == null) {
          return lines;
        }
        lines.add(line);
      } catch (InterruptedIOException expected) {
        // Nothing was consumed.
      }
    }
  }

  private static IOException readUntilClosed(LrrReader reader, CountDownLatch started) {
    started.countDown();
    try {
      while (true) {
        for (String line : LINES) {
          assertThat(reader.nextLine()).isEqualTo(line);
        }
        reader.seek(0);
      }
    } catch (IOException e) {
      return e;
    }
  }

  /** Like an idle socket: a read waits until the source is closed. */
  private record StalledSource(CountDownLatch waiting, CountDownLatch closed) implements LrrSource {
    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      waiting.countDown();
      try {
        assertThat(closed.await(10, TimeUnit.SECONDS)).as("closed during the read").isTrue();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      throw new IOException("closed");
    }

    @Override
    public void close() {
      closed.countDown();
    }
  }
}
