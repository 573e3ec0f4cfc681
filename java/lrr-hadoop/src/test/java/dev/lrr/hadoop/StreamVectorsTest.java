package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.LrrOptions;
import dev.lrr.testing.Line;
import dev.lrr.testing.Readers;
import dev.lrr.testing.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StreamVectorsTest {
  @ParameterizedTest
  @MethodSource("dev.lrr.testing.Vectors#splitCases")
  void splitsHoldHadoopsRecords(Vectors.SplitCase vector) throws IOException {
    for (var split : vector.splits()) {
      var options = options(vector.delimiter()).withSplit(split.start(), split.length());
      var found = new ArrayList<Line>();
      var unchecked =
          Readers.delimitedBy(vector.delimiter()).withSplit(split.start(), split.length());
      try (var stream = new MemoryStream(vector.input()).open(unchecked)) {
        var text = new Text();
        long offset = stream.getPos();
        for (int consumed; (consumed = stream.readLine(text)) > 0; offset += consumed) {
          found.add(Line.of(offset, text.getBytes(), 0, text.getLength()));
        }
      }
      assertThat(found).isEqualTo(split.lines());

      var expected = decoded(split.lines().stream().map(Line::content).toList());
      for (var method : LineMethod.values()) {
        try (var stream = new MemoryStream(vector.input()).open(options)) {
          assertThat(method.rest(stream)).as("%s", method).isEqualTo(expected);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.lrr.testing.Vectors#splitCases")
  void everySavedPositionResumes(Vectors.SplitCase vector) throws IOException {
    for (var split : vector.splits()) {
      var options = options(vector.delimiter()).withSplit(split.start(), split.length());
      var expected = decoded(split.lines().stream().map(Line::content).toList());
      try (var stream = new MemoryStream(vector.input()).open(options)) {
        for (int done = 0; done <= expected.size(); done++) {
          try (var resumed = new MemoryStream(vector.input()).open(options)) {
            resumed.seek(stream.getPos());
            assertThat(LineMethod.FINAL_READ_LINE.rest(resumed))
                .isEqualTo(expected.subList(done, expected.size()));
          }
          LineMethod.FINAL_READ_LINE.next(stream);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.lrr.testing.Vectors#faultCases")
  void splitsAddUpWhereHadoopsDoNot(Vectors.FaultCase vector) throws IOException {
    var options = options(vector.delimiter());
    if (vector.maxLine() != null) {
      options = options.with("hadoop_max_line_length", vector.maxLine().toString());
    }
    for (var method : LineMethod.values()) {
      var found = new ArrayList<String>();
      for (var range : vector.ranges()) {
        var split = options.withSplit(range.start(), range.length());
        try (var stream = new MemoryStream(vector.input()).open(split)) {
          found.addAll(method.rest(stream));
        }
      }
      assertThat(found).as("%s", method).isEqualTo(decoded(vector.whole()));
    }
  }

  private static LrrOptions options(byte[] delimiter) {
    return Readers.delimitedBy(delimiter).with("malformed", "replace");
  }

  private static List<String> decoded(List<String> bytesAsChars) {
    return bytesAsChars.stream().map(line -> new String(line.getBytes(ISO_8859_1), UTF_8)).toList();
  }
}
