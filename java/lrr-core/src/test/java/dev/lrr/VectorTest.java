package dev.lrr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.Line;
import dev.lrr.testing.MemorySource;
import dev.lrr.testing.Readers;
import dev.lrr.testing.Reference;
import dev.lrr.testing.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorTest {
  private static final int[] BUFFER_SIZES = {1, 2, 3, 7, 4096};

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void splitsHoldWhatHadoopReads(boolean seekable) throws IOException {
    var cases = Vectors.splitCases();
    assertThat(cases).hasSize(390);
    for (var vector : cases) {
      for (int bufferSize : BUFFER_SIZES) {
        var options = Readers.delimitedBy(vector.delimiter()).withBufferSize(bufferSize);
        for (var split : vector.splits()) {
          var source = new MemorySource(vector.input(), seekable);
          assertThat(Readers.readAll(source, options.withSplit(split.start(), split.length())))
              .as("%s, buffer %d, split at %d", vector, bufferSize, split.start())
              .isEqualTo(split.lines());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void splitsThatHadoopMisreadsMakeUpTheWholeFile(boolean seekable) throws IOException {
    var cases = Vectors.faultCases();
    assertThat(cases).hasSize(40);
    for (var vector : cases) {
      for (int bufferSize : BUFFER_SIZES) {
        var options = Readers.delimitedBy(vector.delimiter()).withBufferSize(bufferSize);
        if (vector.maxLine() != null) {
          options = options.with("hadoop_max_line_length", vector.maxLine().toString());
        }
        var lines = new ArrayList<Line>();
        for (var range : vector.ranges()) {
          var source = new MemorySource(vector.input(), seekable);
          lines.addAll(Readers.readAll(source, options.withSplit(range.start(), range.length())));
        }
        assertThat(lines.stream().map(Line::content).toList())
            .as("%s, buffer %d", vector, bufferSize)
            .isEqualTo(vector.whole());
      }
    }
  }

  @Test
  void theReferenceSplitterAgreesWithHadoop() throws IOException {
    for (var vector : Vectors.splitCases()) {
      for (var split : vector.splits()) {
        assertThat(
                Reference.lines(vector.input(), vector.delimiter(), split.start(), split.length()))
            .as("%s, split at %d", vector, split.start())
            .isEqualTo(split.lines());
      }
    }
  }
}
