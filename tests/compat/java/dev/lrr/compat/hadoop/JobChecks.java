package dev.lrr.compat.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lrr.compat.Expect;
import dev.lrr.hadoop.LrrInputStream;
import dev.lrr.hadoop.mapreduce.LrrCombineTextInputFormat;
import dev.lrr.hadoop.mapreduce.LrrTextInputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Local MapReduce jobs that copy their keys and values, with each of the four formats. */
final class JobChecks {
  private static final int RECORDS = 40;
  private static final int SPLIT_BYTES = 200;

  private final Configuration conf;
  private final FileSystem fs;
  private final Path folder;
  private final Path input;
  private final List<String> expected = new ArrayList<>();

  private JobChecks(Configuration base, Path folder) throws IOException {
    this.conf = new Configuration(base);
    this.fs = folder.getFileSystem(conf);
    this.folder = folder;
    this.input = new Path(folder, "input");
    conf.set("textinputformat.record.delimiter", "-->");
    conf.setInt("mapreduce.input.fileinputformat.split.maxsize", SPLIT_BYTES);
    conf.setInt("mapreduce.job.maps", 4);
    conf.setInt("mapreduce.job.reduces", 0);
  }

  static void run(Configuration conf, Path folder) throws Exception {
    JobChecks checks = new JobChecks(conf, folder);
    checks.write("plain.txt");
    checks.write("gzip.gz");
    checks.write("deflate.deflate");
    checks.write("bzip2.bz2");
    Collections.sort(checks.expected);
    checks.runMapreduceJobs();
    checks.runMapredJobs();
  }

  private void write(String name) throws IOException {
    Path path = new Path(input, name);
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(path);
    try (OutputStream file = fs.create(path);
        OutputStream out = codec == null ? file : codec.createOutputStream(file)) {
      long offset = 0;
      for (int number = 0; number < RECORDS; number++) {
        // Hadoop's own reader misses a delimiter after a dash, so a match shows that lrr read.
        String record = name + " 行 " + number + "-";
        expected.add(comparable(offset + "\t" + record));
        byte[] bytes = (record + "-->").getBytes(UTF_8);
        out.write(bytes);
        offset += bytes.length;
      }
    }
  }

  private void runMapreduceJobs() throws Exception {
    Job job = Job.getInstance(conf, "mapreduce");
    job.setInputFormatClass(LrrTextInputFormat.class);
    check(job, input);

    job = Job.getInstance(conf, "mapreduce-lrr+file");
    job.setInputFormatClass(LrrTextInputFormat.class);
    check(job, new Path("lrr+" + input));

    job = Job.getInstance(conf, "mapreduce-combine");
    job.setInputFormatClass(LrrCombineTextInputFormat.class);
    check(job, input);
  }

  private void runMapredJobs() throws IOException {
    JobConf jobConf = new JobConf(conf);
    jobConf.setInputFormat(dev.lrr.hadoop.mapred.LrrTextInputFormat.class);
    check(jobConf, "mapred");

    jobConf = new JobConf(conf);
    jobConf.setInputFormat(dev.lrr.hadoop.mapred.LrrCombineTextInputFormat.class);
    check(jobConf, "mapred-combine");
  }

  private void check(Job job, Path from) throws Exception {
    String name = job.getJobName();
    FileInputFormat.addInputPath(job, from);
    FileOutputFormat.setOutputPath(job, new Path(folder, name));
    Expect.that(name + " job succeeds", job.waitForCompletion(false));
    checkOutput(name);
  }

  private void check(JobConf job, String name) throws IOException {
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(job, input);
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, new Path(folder, name));
    JobClient.runJob(job);
    checkOutput(name);
  }

  private void checkOutput(String name) throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileStatus part : fs.globStatus(new Path(folder, name + "/part-*"))) {
      try (LrrInputStream in = LrrInputStream.open(fs, part.getPath())) {
        in.lines().map(JobChecks::comparable).forEach(lines::add);
      }
    }
    Collections.sort(lines);
    Expect.equal(name + " keys and values", expected, lines);
  }

  /** Drops the key of a bzip2 record, which is a position in the compressed file. */
  private static String comparable(String keyAndValue) {
    return keyAndValue.replaceFirst("^\\d+\t(?=bzip2)", "");
  }
}
