package dev.lrr;

import static dev.lrr.LrrException.Kind.LINE_TOO_LONG;
import static dev.lrr.testing.Readers.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.Line;
import dev.lrr.testing.RandomInput;
import dev.lrr.testing.Range;
import dev.lrr.testing.Readers;
import dev.lrr.testing.Reference;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitPropertyTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachSplitHoldsTheLinesItOwns(boolean seekable) throws IOException {
    for (var input : RandomInput.first(1000)) {
      var all = new ArrayList<Line>();
      for (var range : input.ranges()) {
        var lines = Readers.readAll(input.source(seekable), splitOptions(input, range));
        assertThat(lines).as("%s of %s", range, input).isEqualTo(owned(input, range));
        all.addAll(lines);
      }
      assertThat(all).as("%s", input).isEqualTo(Reference.lines(input.bytes, input.delimiter));
    }
  }

  @Test
  void stringsAreTheDecodedLines() throws IOException {
    for (var input : RandomInput.first(500)) {
      try (var reader = LrrReader.open(new ByteArrayInputStream(input.bytes), input.options())) {
        assertThat(reader.lines().toList())
            .as("%s", input)
            .isEqualTo(
                Reference.lines(input.bytes, input.delimiter).stream()
                    .map(line -> new String(line.bytes(), UTF_8))
                    .toList());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSavedPositionContinuesWithTheNextLine(boolean seekable) throws IOException {
    for (var input : RandomInput.first(200)) {
      for (var range : input.ranges()) {
        var options = splitOptions(input, range);
        var expected = owned(input, range);
        try (var reader = LrrReader.open(input.source(seekable), options)) {
          for (int done = 0; done <= expected.size(); done++) {
            try (var resumed = LrrReader.open(input.source(seekable), options)) {
              resumed.seek(reader.position());
              assertThat(Readers.rest(resumed))
                  .as("after %d lines of %s of %s", done, range, input)
                  .isEqualTo(expected.subList(done, expected.size()));
            }
            assertThat(reader.next()).isEqualTo(done < expected.size());
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fail", "skip", "truncate"})
  void aLongLinePolicyTouchesOnlyLongLines(String policy) throws IOException {
    for (var input : RandomInput.first(500)) {
      int limit = 4 + input.random.nextInt(20);
      for (var range : input.ranges()) {
        var options =
            splitOptions(input, range)
                .with("max_line_length", "" + limit)
                .with("long_lines", policy);
        try (var reader = LrrReader.open(input.source(input.random.nextBoolean()), options)) {
          String context = "limit %d, %s of %s".formatted(limit, range, input);
          for (var line : owned(input, range)) {
            if (line.content().length() <= limit) {
              assertThat(Readers.next(reader)).as(context).isEqualTo(line);
              assertThat(reader.truncated()).as(context).isFalse();
            } else if (policy.equals("fail")) {
              assertThat(assertFails(LINE_TOO_LONG, reader::next).offset())
                  .as(context)
                  .isEqualTo(line.offset());
              assertThat(reader.position()).as(context).isEqualTo(line.offset());
            } else if (policy.equals("truncate")) {
              assertThat(Readers.next(reader)).as(context).isEqualTo(wholeCharacters(line, limit));
              assertThat(reader.truncated()).as(context).isTrue();
            }
          }
          assertThat(reader.next()).as(context).isFalse();
        }
      }
    }
  }

  private static Line wholeCharacters(Line line, int limit) {
    int end = limit;
    while ((line.content().charAt(end) & 0xC0) == 0x80) {
      end--;
    }
    return new Line(line.offset(), line.content().substring(0, end));
  }

  private static LrrOptions splitOptions(RandomInput input, Range range) {
    return input.options().withSplit(range.start(), range.length());
  }

  private static List<Line> owned(RandomInput input, Range range) {
    return Reference.lines(input.bytes, input.delimiter, range.start(), range.length());
  }
}
