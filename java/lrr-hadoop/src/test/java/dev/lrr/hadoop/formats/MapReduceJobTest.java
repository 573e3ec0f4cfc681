package dev.lrr.hadoop.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole jobs that copy Latin-1 input. Only lrr's reader turns that into the UTF-8 expected. */
class MapReduceJobTest {
  @TempDir Path folder;
  private Path input;
  private Counters counters;
  private final JobConf job = new JobConf();

  @BeforeEach
  void configure() throws IOException {
    input = Files.createDirectory(folder.resolve("in"));
    job.set("lrr.charset", "ISO-8859-1");
    job.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    job.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    job.setInt("mapreduce.client.completion.pollinterval", 20);
    job.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    job.set("fs.file.impl", QuickListing.class.getName());
    job.setBoolean("fs.file.impl.disable.cache", true);
    job.setNumReduceTasks(0);
    FileInputFormat.setInputPaths(job, Api.path(input));
    FileOutputFormat.setOutputPath(job, Api.path(folder.resolve("out")));
  }

  @ParameterizedTest
  @EnumSource
  void aFileInSeveralSplits(Api api) throws Exception {
    var text = new StringBuilder();
    var expected = new ArrayList<String>();
    for (int index = 0; index < 5000; index++) {
      expected.add(text.length() + "\té" + index);
      text.append("é").append(index).append("\r\n");
    }
    Files.writeString(input.resolve("log"), text, ISO_8859_1);
    job.setInt("fs.local.block.size", text.length() / 3);
    job.setInputFormat(dev.lrr.hadoop.mapred.LrrTextInputFormat.class);

    long bytesRead = run(api, dev.lrr.hadoop.mapreduce.LrrTextInputFormat.class);

    assertThat(parts()).hasSize(3);
    assertThat(counters.findCounter("lrr", "LINES").getValue()).isEqualTo(5000);
    assertThat(output()).isEqualTo(expected.stream().sorted().toList());
    assertThat(bytesRead).isBetween((long) text.length(), text.length() + 3 * 8192L);
  }

  @ParameterizedTest
  @EnumSource
  void thousandsOfSmallFiles(Api api) throws Exception {
    var expected = new ArrayList<String>();
    for (int index = 1000; index < 3000; index++) {
      byte[] text = ("é" + index + ";end " + index).getBytes(ISO_8859_1);
      String name = index + (index % 100 == 0 ? ".gz" : ".txt");
      Files.write(input.resolve(name), index % 100 == 0 ? Compressed.compress(name, text) : text);
      expected.addAll(List.of("0\té" + index, "6\tend " + index));
    }
    Files.createFile(input.resolve("empty.txt"));
    job.set(Api.DELIMITER, ";");
    job.setInputFormat(dev.lrr.hadoop.mapred.LrrCombineTextInputFormat.class);

    run(api, dev.lrr.hadoop.mapreduce.LrrCombineTextInputFormat.class);

    assertThat(parts()).hasSize(1);
    assertThat(counters.findCounter("lrr", "LINES").getValue()).isEqualTo(4000);
    assertThat(output()).isEqualTo(expected.stream().sorted().toList());
  }

  /** Returns the bytes that the job counted as read. */
  private long run(Api api, Class<? extends org.apache.hadoop.mapreduce.InputFormat<?, ?>> format)
      throws Exception {
    if (api == Api.MAPRED) {
      counters = new Counters(JobClient.runJob(job).getCounters());
      return counters.findCounter(FileInputFormatCounter.BYTES_READ).getValue();
    }
    job.unset("mapred.input.format.class");
    try (Job running = Job.getInstance(job)) {
      running.setInputFormatClass(format);
      assertThat(running.waitForCompletion(false)).isTrue();
      counters = running.getCounters();
      return counters.findCounter(FileInputFormatCounter.BYTES_READ).getValue();
    }
  }

  private List<Path> parts() throws IOException {
    try (var files = Files.list(folder.resolve("out"))) {
      return files.filter(file -> file.getFileName().toString().startsWith("part-")).toList();
    }
  }

  private List<String> output() throws IOException {
    var lines = new ArrayList<String>();
    for (Path part : parts()) {
      lines.addAll(Files.readAllLines(part));
    }
    return lines.stream().sorted().toList();
  }

  /** Without its native library, Hadoop starts a process for each listed file's permissions. */
  public static final class QuickListing extends LocalFileSystem {
    public QuickListing() {
      super(
          new RawLocalFileSystem() {
            @Override
            public FileStatus[] listStatus(org.apache.hadoop.fs.Path path) throws IOException {
              return Arrays.stream(super.listStatus(path))
                  .map(file ->
                      new FileStatus(
                          file.getLen(),
                          file.isDirectory(),
                          1,
                          file.getBlockSize(),
                          file.getModificationTime(),
                          file.getPath()))
                  .toArray(FileStatus[]::new);
            }
          });
    }
  }
}
