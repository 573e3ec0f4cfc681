package dev.lrr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.ChildJvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Resident memory stays flat, in a JVM whose heap is fixed and resident from the start. */
@EnabledOnOs(OS.LINUX)
class NativeMemoryTest {
  private static final int ROUNDS = 10;
  private static final int MIB = 1 << 20;

  /** A tenth of each job. Every one would leak hundreds of MiB in all. */
  enum Job {
    A_MILLION_CYCLES {
      @Override
      void round() throws IOException {
        byte[] line = {'a'};
        for (int cycle = 0; cycle < 100_000; cycle++) {
          try (var reader = LrrReader.open(new ByteArrayInputStream(line))) {
            assertThat(reader.next()).isTrue();
          }
        }
      }
    },

    TEN_GIBIBYTES {
      private static LrrReader reader;

      @Override
      void round() throws IOException {
        reader = reader == null ? LrrReader.open(new EndlessLines()) : reader;
        long end = reader.position() + (1 << 30);
        while (reader.position() < end && reader.next()) {}
        assertThat(reader.position()).isGreaterThanOrEqualTo(end);
      }
    },

    FAILED_OPENS {
      @Override
      void round() {
        var split = LrrOptions.defaults().withSplit(1, MIB);
        for (int cycle = 0; cycle < 300; cycle++) {
          try {
            InputStream closed = InputStream.nullInputStream();
            closed.close();
            LrrReader.open(closed, split).close();
            throw new AssertionError("a closed stream was read");
          } catch (IOException expected) {
            // The buffer had been allocated by then.
          }
        }
      }
    },

    FORGOTTEN_READERS {
      @Override
      void round() throws IOException {
        for (int cycle = 0; cycle < 8; cycle++) {
          assertThat(LrrReader.open(hugeLine()).next()).isTrue();
          System.gc();
        }
      }
    },

    /** As when Flink resubmits a job, which also forgot to close its reader. */
    DROPPED_CLASS_LOADERS {
      @Override
      void round() throws Exception {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        forgetInNewLoader();
        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads);
        awaitAfterGc(() -> !Files.readString(Path.of("/proc/self/maps")).contains("liblrr"));
      }
    };

    abstract void round() throws Exception;
  }

  @ParameterizedTest
  @EnumSource
  void residentMemoryIsFlat(Job job) throws Exception {
    var child =
        ChildJvm.run(
            NativeMemoryTest.class,
            "-Djob=" + job,
            "-Xms128m",
            "-Xmx128m",
            "-XX:+AlwaysPreTouch",
            "-XX:+UseSerialGC",
            // The optimising compiler's own memory comes and goes by tens of MiB.
            "-XX:TieredStopAtLevel=1");
    assertThat(child.status()).as(child.output()).isZero();
    assertThat(Long.parseLong(child.output().trim())).as("KiB gained").isLessThan(24 << 10);
  }

  /** Prints how many KiB the process gained after the first round. */
  static void main() throws Exception {
    Job job = Job.valueOf(System.getProperty("job"));
    job.round();
    long settled = residentKibibytes();
    for (int round = 1; round < ROUNDS; round++) {
      job.round();
    }
    IO.println(residentKibibytes() - settled);
  }

  private static long residentKibibytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmRSS"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  private static InputStream hugeLine() {
    return new ByteArrayInputStream(new byte[6 * MIB]);
  }

  private static void forgetInNewLoader() throws Exception {
    URL[] classes = {LrrReader.class.getProtectionDomain().getCodeSource().getLocation()};
    try (var loader = new URLClassLoader(classes, null)) {
      var type = loader.loadClass("dev.lrr.LrrReader");
      var reader = type.getMethod("open", InputStream.class).invoke(null, hugeLine());
      assertThat(type.getMethod("next").invoke(reader)).isEqualTo(true);
    }
  }

  private static void awaitAfterGc(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; tries < 1000 && !condition.call(); tries++) {
      System.gc();
      Thread.sleep(10);
    }
    assertThat(condition.call()).as("the library was unloaded").isTrue();
  }

  private static final class EndlessLines implements LrrSource {
    private final byte[] lines = new byte[128 << 10];

    EndlessLines() {
      Arrays.fill(lines, (byte) 'x');
      for (int at = 0; at < lines.length; at += 1000) {
        lines[at] = '\n';
      }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      System.arraycopy(lines, 0, buffer, offset, length);
      return length;
    }

    @Override
    public void close() {}
  }
}
