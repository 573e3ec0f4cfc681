package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lrr.LrrException;
import dev.lrr.LrrOptions;
import dev.lrr.testing.Reference;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random sequences of every call, each checked against {@link StreamModel}. */
class RandomCallsTest {
  private static final List<String> ASCII =
      List.of("a", "bc", "log line ", "|", "||", "\n", "\n", "\r\n", "\r", "\0");

  // The low bytes of the last two are LF and CR.
  private static final List<String> WIDE = List.of("é", "中文", "😀", "\u4E0A", "\u4E0D");

  private interface DataRead {
    Object from(DataInput input) throws IOException;
  }

  private Random random;
  private byte[] input;
  private LrrInputStream stream;
  private StreamModel model;
  private int mark;

  @Test
  void everyCallAgreesWithTheModel() throws IOException {
    for (int seed = 0; seed < 3000; seed++) {
      random = new Random(seed);
      var calls = new StringBuilder();
      try (var _ = openRandomStream(calls)) {
        for (int step = 0; step < 100; step++) {
          calls.append("\n").append(model.position()).append(": ");
          call(calls);
          // Asking settles a borrowed record, so most calls must go without.
          if (random.nextInt(8) == 0) {
            assertEquals(model.position(), stream.getPos());
          }
        }
      } catch (AssertionError | IOException | RuntimeException e) {
        throw new AssertionError("seed " + seed + ", " + calls, e);
      }
    }
  }

  private LrrInputStream openRandomStream(StringBuilder calls) throws IOException {
    Charset charset = pick(List.of(UTF_8, UTF_8, UTF_8, ISO_8859_1, Charset.forName("GBK")));
    input = randomText(charset).getBytes(charset);
    int bufferSize = pick(List.of(1, 2, 7, 64, 4096, 4096));
    var options = LrrOptions.defaults().withBufferSize(bufferSize);
    if (!charset.equals(UTF_8)) {
      options = options.withCharset(charset);
    }
    byte[] delimiter = null;
    if (charset.equals(UTF_8) && random.nextInt(4) == 0) {
      delimiter = pick(List.of("|", "||", "\n", "\r\n")).getBytes(UTF_8);
      options = options.withDelimiter(delimiter);
    }
    int maxLineLength = Integer.MAX_VALUE;
    if (random.nextInt(4) == 0) {
      maxLineLength = random.nextInt(4, 20);
      options = options.with("max_line_length", Integer.toString(maxLineLength));
    }
    int start = 0;
    int length = Integer.MAX_VALUE;
    if (random.nextInt(3) == 0) {
      start = random.nextInt(input.length);
      length = 1 + random.nextInt(input.length);
      options = options.withSplit(start, length);
    }
    var source = new MemoryStream(input);
    source.maxRead = pick(List.of(1, 5, 4096, 4096));
    calls.append(
        "%s, buffer %d, reads of %d, delimiter %s, limit %d, split %d+%d, input %s"
            .formatted(
                charset,
                bufferSize,
                source.maxRead,
                Arrays.toString(delimiter),
                maxLineLength,
                start,
                length,
                Arrays.toString(input)));

    stream = source.open(options);
    model = new StreamModel(input, delimiter, charset, maxLineLength, (long) start + length);
    mark = -1;
    var owned = Reference.lines(input, delimiter, start, length);
    if (owned.isEmpty()) {
      assertEquals(null, stream.nextLine());
      stream.seek(0);
    } else {
      model.seek((int) owned.getFirst().offset());
    }
    return stream;
  }

  private String randomText(Charset charset) {
    var text = new StringBuilder(charset.equals(UTF_8) && random.nextInt(8) == 0 ? "\uFEFF" : "");
    int widePercent = pick(List.of(0, 5, 40));
    for (int pieces = random.nextInt(1, 120); pieces > 0; pieces--) {
      text.append(pick(random.nextInt(100) < widePercent ? WIDE : ASCII));
    }
    return text.toString();
  }

  private void call(StringBuilder calls) throws IOException {
    int kind = random.nextInt(20);
    int count = random.nextInt(1, 12);
    int target = random.nextInt(input.length + 1);
    calls.append("call ").append(kind).append(" count ").append(count);
    switch (kind) {
      case 0, 1, 2, 3 -> readLine(LineMethod.FINAL_READ_LINE);
      case 4 -> readLine(LineMethod.NEXT_LINE);
      case 5 -> readLine(LineMethod.TEXT);
      case 6 -> readLine(LineMethod.LINES);
      case 7 -> readData(1, DataInput::readUnsignedByte);
      case 8 -> readData(2, DataInput::readChar);
      case 9 -> readData(4, DataInput::readInt);
      case 10 -> readData(8, DataInput::readLong);
      case 11 -> {
        byte[] next = model.read(1);
        var from = random.nextBoolean() ? stream : stream.getWrappedStream();
        assertEquals(next.length == 0 ? -1 : next[0] & 0xFF, from.read());
      }
      case 12 -> assertArrayEquals(model.read(count), stream.readNBytes(count));
      case 13 -> {
        int wanted = Math.min(count, model.remaining());
        assertEquals(model.read(wanted).length, stream.skipBytes(wanted));
      }
      case 14, 15 -> {
        stream.seek(target);
        model.seek(target);
      }
      case 16 -> {
        stream.mark(count);
        mark = model.position();
      }
      case 17 -> reset();
      case 18 -> {
        var bytes = new byte[Math.min(count, input.length - target)];
        stream.readFully(target, bytes);
        assertArrayEquals(Arrays.copyOfRange(input, target, target + bytes.length), bytes);
      }
      default -> {
        long outside = random.nextBoolean() ? -count : input.length + count;
        assertThrows(EOFException.class, () -> stream.seek(outside));
        assertTrue(stream.available() <= model.remaining());
      }
    }
  }

  private void readLine(LineMethod method) throws IOException {
    switch (model.readLine(method)) {
      case StreamModel.Found(String line) -> assertEquals(line, method.next(stream));
      case StreamModel.End() -> assertEquals(null, method.next(stream));
      case StreamModel.Bad(long offset) -> {
        assertThrows(LrrException.class, () -> method.next(stream));
        assertEquals(offset, stream.getPos());
      }
    }
  }

  private void readData(int size, DataRead read) throws IOException {
    byte[] bytes = model.read(size);
    if (bytes.length < size) {
      assertThrows(EOFException.class, () -> read.from(stream));
    } else {
      var expected = new DataInputStream(new ByteArrayInputStream(bytes));
      assertEquals(read.from(expected), read.from(stream));
    }
  }

  private void reset() throws IOException {
    if (mark < 0) {
      assertThrows(IOException.class, stream::reset);
    } else {
      stream.reset();
      model.seek(mark);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
