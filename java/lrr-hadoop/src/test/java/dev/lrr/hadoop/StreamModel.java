package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lrr.testing.Reference;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** What a stream must answer, worked out from the whole input. */
final class StreamModel {
  sealed interface Outcome {}

  record Found(String line) implements Outcome {}

  record Bad(long offset) implements Outcome {}

  record End() implements Outcome {}

  private final byte[] input;
  private final byte[] delimiter;
  private final Charset charset;
  private final int maxLineLength;
  private final long splitEnd;

  private int position;
  private boolean atBadLine;

  StreamModel(byte[] input, byte[] delimiter, Charset charset, int maxLineLength, long splitEnd) {
    this.input = input;
    this.delimiter = delimiter;
    this.charset = charset;
    this.maxLineLength = maxLineLength;
    this.splitEnd = splitEnd;
  }

  int position() {
    return position;
  }

  int remaining() {
    return input.length - position;
  }

  void seek(int target) {
    position = target;
    atBadLine = false;
  }

  /** Consumes up to this many bytes. */
  byte[] read(int count) {
    int from = position;
    seek(from + Math.min(count, remaining()));
    return Arrays.copyOfRange(input, from, position);
  }

  Outcome readLine(LineMethod method) {
    if (atBadLine) {
      seek(Reference.lineAt(input, delimiter, position).end());
    }
    var framed = Reference.lineAt(input, delimiter, position);
    if (framed == null || position - (delimiter == null ? 1 : delimiter.length) >= splitEnd) {
      return new End();
    }
    byte[] content = framed.line().bytes();
    boolean unchecked = method == LineMethod.TEXT && charset.equals(UTF_8);
    String line = unchecked ? new String(content, UTF_8) : decodeOrNull(content);
    if (line == null || content.length > maxLineLength) {
      atBadLine = true;
      return new Bad(position);
    }
    position = framed.end();
    return new Found(line);
  }

  private String decodeOrNull(byte[] content) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException _) {
      return null;
    }
  }
}
