package dev.lrr.compat.flink;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Jobs on a MiniCluster, in the API that Flink 1.14 to 2.4 share. */
public final class Jobs {
  private Jobs() {}

  public static DataStream<String> lines(FileSource<String> source, int parallelism) {
    Configuration config = new Configuration();
    config.setString("rest.bind-address", "localhost");
    config.setString("restart-strategy", "fixed-delay");
    config.setString("restart-strategy.type", "fixed-delay");
    config.setString("restart-strategy.fixed-delay.delay", "0 s");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.createLocalEnvironment(parallelism, config);
    env.enableCheckpointing(100);
    return env.fromSource(source, WatermarkStrategy.noWatermarks(), "lines");
  }

  /** Whether a job delivers exactly these lines, in any order. */
  public static boolean delivers(DataStream<String> job, List<String> lines) throws Exception {
    List<String> actual = job.executeAndCollect(2 * lines.size());
    List<String> expected = new ArrayList<>(lines);
    Collections.sort(actual);
    Collections.sort(expected);
    return actual.equals(expected);
  }

  @SuppressWarnings("unchecked")
  public static StreamFormat<String> stockFormat(String version)
      throws ReflectiveOperationException {
    String name = version.startsWith("1.14.") ? "TextLineFormat" : "TextLineInputFormat";
    return Class.forName("org.apache.flink.connector.file.src.reader." + name)
        .asSubclass(StreamFormat.class)
        .getConstructor()
        .newInstance();
  }
}
