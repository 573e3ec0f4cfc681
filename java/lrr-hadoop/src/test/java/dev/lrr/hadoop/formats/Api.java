package dev.lrr.hadoop.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.Line;
import dev.lrr.testing.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** lrr's text format in each of Hadoop's APIs. Every read checks that lrr's reader serves it. */
enum Api {
  MAPRED {
    @Override
    void readInto(Sink sink, JobConf job, FileSplit split, byte[] delimiter) throws Exception {
      try (var in =
          delimiter == null
              ? new dev.lrr.hadoop.mapred.LrrTextInputFormat()
                  .getRecordReader(split, job, Reporter.NULL)
              : new dev.lrr.hadoop.mapred.LrrLineRecordReader(job, split, delimiter)) {
        assertThat(in).isInstanceOf(dev.lrr.hadoop.mapred.LrrLineRecordReader.class);
        LongWritable key = in.createKey();
        for (Text value = in.createValue(); in.next(key, value); ) {
          sink.accept(line(key, value), in.getProgress());
        }
        assertThat(in.getProgress()).isEqualTo(1);
      }
    }

    @Override
    int countSplits(JobConf job) throws Exception {
      return new dev.lrr.hadoop.mapred.LrrTextInputFormat().getSplits(job, 8).length;
    }
  },

  MAPREDUCE {
    @Override
    void readInto(Sink sink, JobConf job, FileSplit old, byte[] delimiter) throws Exception {
      var split =
          new org.apache.hadoop.mapreduce.lib.input.FileSplit(
              old.getPath(), old.getStart(), old.getLength(), null);
      var task = new TaskAttemptContextImpl(job, new TaskAttemptID());
      try (var in =
          delimiter == null
              ? new dev.lrr.hadoop.mapreduce.LrrTextInputFormat().createRecordReader(split, task)
              : new dev.lrr.hadoop.mapreduce.LrrLineRecordReader(delimiter)) {
        assertThat(in).isInstanceOf(dev.lrr.hadoop.mapreduce.LrrLineRecordReader.class);
        for (in.initialize(split, task); in.nextKeyValue(); ) {
          sink.accept(line(in.getCurrentKey(), in.getCurrentValue()), in.getProgress());
        }
        assertThat(in.getProgress()).isEqualTo(1);
        assertThat(in.getCurrentValue()).isNull();
      }
    }

    @Override
    int countSplits(JobConf job) throws Exception {
      var task = new TaskAttemptContextImpl(job, new TaskAttemptID());
      return new dev.lrr.hadoop.mapreduce.LrrTextInputFormat().getSplits(task).size();
    }
  };

  static final String DELIMITER = "textinputformat.record.delimiter";
  static final String MAX_LINE = "mapreduce.input.linerecordreader.line.maxlength";

  interface Sink {
    void accept(Line line, float progress);
  }

  /** Through the format if {@code delimiter} is null, or else through the reader's constructor. */
  abstract void readInto(Sink sink, JobConf job, FileSplit split, byte[] delimiter)
      throws Exception;

  abstract int countSplits(JobConf job) throws Exception;

  List<Line> read(JobConf job, Path file, List<Range> ranges) throws Exception {
    return read(job, file, ranges, null);
  }

  List<Line> read(JobConf job, Path file, List<Range> ranges, byte[] delimiter) throws Exception {
    var lines = new ArrayList<Line>();
    for (Range range : ranges) {
      readInto((line, _) -> lines.add(line), job, split(file, range), delimiter);
    }
    return lines;
  }

  List<Line> readWhole(JobConf job, Path file) throws Exception {
    return read(job, file, List.of(whole(file)));
  }

  static List<Line> readWithHadoop(JobConf job, Path file, Range range, byte[] delimiter)
      throws Exception {
    return drain(new org.apache.hadoop.mapred.LineRecordReader(job, split(file, range), delimiter));
  }

  static List<Line> drain(RecordReader<LongWritable, Text> reader) throws Exception {
    try (reader) {
      var lines = new ArrayList<Line>();
      LongWritable key = reader.createKey();
      for (Text value = reader.createValue(); reader.next(key, value); ) {
        lines.add(line(key, value));
      }
      return lines;
    }
  }

  /** A job with these keys and values in turn, and without Hadoop's slow default files. */
  static JobConf job(String... settings) {
    var job = new JobConf(false);
    for (int index = 0; index < settings.length; index += 2) {
      job.set(settings[index], settings[index + 1]);
    }
    return job;
  }

  /** A job that names this delimiter, unless it is null. */
  static JobConf delimitedJob(byte[] delimiter) {
    if (delimiter == null) {
      return job();
    }
    String text = new String(delimiter, UTF_8);
    assertThat(Arrays.equals(text.getBytes(UTF_8), delimiter)).isTrue();
    return job(DELIMITER, text);
  }

  static Range whole(Path file) {
    return new Range(0, file.toFile().length());
  }

  static FileSplit split(Path file, Range range) {
    return new FileSplit(path(file), range.start(), range.length(), new String[0]);
  }

  static org.apache.hadoop.fs.Path path(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  static List<String> contents(List<Line> lines) {
    return lines.stream().map(Line::content).toList();
  }

  private static Line line(LongWritable key, Text value) {
    return Line.of(key.get(), value.getBytes(), 0, value.getLength());
  }
}
