package dev.lrr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MetricsTest {
  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

  @AfterEach
  void unregister() {
    LrrMetrics.unregister();
  }

  @Test
  void isOffUntilASettingAsks() throws Exception {
    open("a\n", LrrOptions.defaults()).close();
    assertThat(names()).isEmpty();
    open("a\n", configured("lrr.jmx", "true")).close();
    assertThat(names()).hasSize(1);
    LrrMetrics.unregister();
    assertThat(names()).isEmpty();
  }

  @Test
  void wrongSettingsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> configured("lrr.jmx", "yes"))
        .withMessageContaining("true or false");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> configured("lrr.audit", "/data"))
        .withMessageContainingAll("lrr.audit:", "charset", "audit_paths", "jmx");
  }

  @Test
  void anOpenReaderShowsAndEachLineCountsOnce() throws Exception {
    ObjectName name = LrrMetrics.register();
    long before = (Long) server.getAttribute(name, "lines");
    try (var reader = open("line\n".repeat(20_000), LrrOptions.defaults())) {
      assertThat(reader.lines().limit(10_000).count()).isEqualTo(10_000);
      assertThat((Long) server.getAttribute(name, "lines") - before).isBetween(7_000L, 10_000L);
    }
    assertThat(server.getAttribute(name, "lines")).isEqualTo(before + 10_000);
  }

  @Test
  void twoClassLoadersDoNotClash() throws Exception {
    ObjectName own = LrrMetrics.register();
    try (var loader =
        new URLClassLoader(new URL[] {home(LrrMetrics.class).toUri().toURL()}, null)) {
      Class<?> copy = loader.loadClass(LrrMetrics.class.getName());
      var other = (ObjectName) copy.getMethod("register").invoke(null);
      assertThat(names()).containsExactlyInAnyOrder(own, other).hasSize(2);
      copy.getMethod("unregister").invoke(null);
    }
    assertThat(names()).containsExactly(own);
  }

  @Test
  @Timeout(120)
  void theExporterServesTheTotals() throws Exception {
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path rules = Path.of(System.getProperty("test.examples"), "prometheus", "lrr.yaml");
    Path agent = home(Class.forName("io.prometheus.jmx.JavaAgent"));
    Process job =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-javaagent:" + agent + "=127.0.0.1:" + port + ":" + rules,
                "-Dlrr.jmx=true",
                "-cp",
                home(LrrMetrics.class) + ":" + home(Job.class),
                Job.class.getName())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(job.inputReader(UTF_8).lines().anyMatch("read 3"::equals)).isTrue();
      URL url = URI.create("http://127.0.0.1:" + port + "/metrics").toURL();
      try (var page = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
        assertThat(new String(page.readAllBytes(), UTF_8).lines())
            .contains(
                "# TYPE lrr_lines_total counter",
                "lrr_lines_total{copy=\"0\"} 3.0",
                "lrr_bytes_total{copy=\"0\"} 9.0",
                "lrr_errors_total{copy=\"0\",kind=\"damage\"} 0.0",
                "lrr_lines_by_length_total{copy=\"0\",le=\"1\"} 2.0",
                "lrr_lines_by_length_total{copy=\"0\",le=\"+Inf\"} 3.0");
      }
    } finally {
      job.destroyForcibly();
    }
  }

  private Set<ObjectName> names() throws Exception {
    return server.queryNames(new ObjectName("dev.lrr:*"), null);
  }

  private static Path home(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static LrrOptions configured(String key, String value) {
    return LrrOptions.defaults().withPrefixed(Map.of(key, value).entrySet());
  }

  private static LrrReader open(String text, LrrOptions options) throws IOException {
    return LrrReader.open(new ByteArrayInputStream(text.getBytes(UTF_8)), options);
  }

  /** Keeps a reader open until its input ends. */
  static final class Job {
    private Job() {}

    public static void main(String[] arguments) throws IOException {
      try (var reader = LrrReader.open(new ByteArrayInputStream("\na\nhello\n".getBytes(UTF_8)))) {
        System.out.println("read " + reader.lines().count());
        System.in.readAllBytes();
      }
    }
  }
}
