package dev.lrr.hadoop.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.Line;
import dev.lrr.testing.RandomInput;
import dev.lrr.testing.Range;
import dev.lrr.testing.Reference;
import dev.lrr.testing.Vectors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The records of plain files: Hadoop's where it is right, and the whole file's where it is not. */
class FormatRecordsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void splitsHoldWhatHadoopsDo(Api api) throws Exception {
    for (var vector : Vectors.splitCases()) {
      Path file = Files.write(folder.resolve("input"), vector.input());
      for (var split : vector.splits()) {
        var range = List.of(new Range(split.start(), split.length()));
        assertThat(api.read(Api.job(), file, range, vector.delimiter()))
            .as("%s %s", vector, range)
            .isEqualTo(split.lines());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void hadoopsFaultsAreNotRepeated(Api api) throws Exception {
    for (var vector : Vectors.faultCases()) {
      Path file = Files.write(folder.resolve("input"), vector.input());
      var job = Api.delimitedJob(vector.delimiter());
      if (vector.maxLine() != null) {
        job.setInt(Api.MAX_LINE, vector.maxLine());
      }
      assertThat(Api.contents(api.read(job, file, vector.ranges())))
          .as("%s", vector)
          .isEqualTo(vector.whole());
    }
  }

  @ParameterizedTest
  @EnumSource
  void randomCutsAgreeWithHadoopOrWithTheWholeFile(Api api) throws Exception {
    int agreed = 0;
    for (var input : RandomInput.first(400)) {
      Path file = Files.write(folder.resolve("input"), input.bytes);
      var job = Api.delimitedJob(input.delimiter);
      job.setInt("lrr.buffer_size", input.bufferSize);
      var ours = new ArrayList<List<Line>>();
      var theirs = new ArrayList<List<Line>>();
      for (Range range : input.ranges()) {
        ours.add(api.read(job, file, List.of(range)));
        theirs.add(Api.readWithHadoop(job, file, range, input.delimiter));
      }
      List<Line> whole = Reference.lines(input.bytes, input.delimiter);
      assertThat(joined(ours)).as("%s", input).isEqualTo(whole);
      if (joined(theirs).equals(whole)) {
        assertThat(ours).as("%s", input).isEqualTo(theirs);
        agreed++;
      }
    }
    assertThat(agreed).isGreaterThan(250);
  }

  private static List<Line> joined(List<List<Line>> splits) {
    return splits.stream().flatMap(List::stream).toList();
  }
}
