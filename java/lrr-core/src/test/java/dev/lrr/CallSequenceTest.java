package dev.lrr;

import static dev.lrr.LrrException.Kind.MARK_EXPIRED;
import static dev.lrr.LrrException.Kind.NOT_SEEKABLE;
import static dev.lrr.LrrException.Kind.NO_MARK;
import static dev.lrr.testing.Readers.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.testing.Line;
import dev.lrr.testing.RandomInput;
import dev.lrr.testing.Readers;
import dev.lrr.testing.Reference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random calls on a reader, against a model that is only a position and a mark. */
class CallSequenceTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyCallSharesOnePosition(boolean seekable) throws IOException {
    for (var input : RandomInput.first(1000)) {
      try (var reader = LrrReader.open(input.source(seekable), input.options())) {
        var model = new Model(input, reader, seekable);
        try {
          for (int step = 0; step < 60; step++) {
            model.step();
          }
        } catch (AssertionError | IOException e) {
          throw new AssertionError(model.calls + " on " + input, e);
        }
      }
    }
  }

  private static final class Model {
    private final RandomInput input;
    private final LrrReader reader;
    private final boolean seekable;
    private final List<String> calls = new ArrayList<>();
    private int position;
    private int mark = -1;
    private int readLimit;
    private boolean markExpired;

    Model(RandomInput input, LrrReader reader, boolean seekable) {
      this.input = input;
      this.reader = reader;
      this.seekable = seekable;
    }

    void step() throws IOException {
      int amount = 1 + input.random.nextInt(40);
      switch (input.random.nextInt(9)) {
        case 0, 1 -> view();
        case 2 -> string();
        case 3 -> oneByte();
        case 4 -> bytes(amount);
        case 5 -> skip(amount);
        case 6 -> seek(input.random.nextInt(input.bytes.length + 1));
        case 7 -> mark(amount);
        default -> reset();
      }
      markExpired |= !seekable && mark >= 0 && position - mark > readLimit;
      assertThat(reader.position()).isEqualTo(position);
      assertThat(reader.available()).isBetween(0, remaining());
    }

    private void view() throws IOException {
      calls.add("next");
      assertThat(Readers.next(reader)).isEqualTo(takeLine());
    }

    private void string() throws IOException {
      if (remaining() > 0 && (input.bytes[position] & 0xC0) == 0x80) {
        return; // Inside a character; TextTest covers malformed lines.
      }
      calls.add("nextLine");
      Line line = takeLine();
      assertThat(reader.nextLine())
          .isEqualTo(line == null ? null : new String(line.bytes(), UTF_8));
    }

    private void oneByte() throws IOException {
      calls.add("read");
      assertThat(reader.read()).isEqualTo(remaining() == 0 ? -1 : input.bytes[position++] & 0xFF);
    }

    private void bytes(int count) throws IOException {
      calls.add("read " + count);
      int end = position + Math.min(count, remaining());
      assertThat(reader.readNBytes(count))
          .isEqualTo(Arrays.copyOfRange(input.bytes, position, end));
      position = end;
    }

    private void skip(int amount) throws IOException {
      int count = Math.min(amount, remaining());
      calls.add("skip " + count);
      reader.skipNBytes(count);
      position += count;
    }

    private void seek(int target) throws IOException {
      calls.add("seek " + target);
      if (seekable || target >= position) {
        reader.seek(target);
        position = target;
      } else {
        assertFails(NOT_SEEKABLE, () -> reader.seek(target));
      }
    }

    private void mark(int limit) {
      calls.add("mark " + limit);
      reader.mark(limit);
      mark = position;
      readLimit = limit;
      markExpired = false;
    }

    private void reset() throws IOException {
      calls.add("reset");
      if (mark < 0) {
        assertFails(NO_MARK, reader::reset);
      } else if (markExpired) {
        assertFails(MARK_EXPIRED, reader::reset);
      } else {
        reader.reset();
        position = mark;
      }
    }

    private Line takeLine() {
      var framed = Reference.lineAt(input.bytes, input.delimiter, position);
      position = framed == null ? input.bytes.length : framed.end();
      return framed == null ? null : framed.line();
    }

    private int remaining() {
      return input.bytes.length - position;
    }
  }
}
