package dev.lrr.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** A record and where it starts. Its content has one char per byte, so any bytes compare. */
public record Line(long offset, String content) {
  public static Line of(long offset, byte[] bytes, int start, int length) {
    return new Line(offset, new String(bytes, start, length, ISO_8859_1));
  }

  public byte[] bytes() {
    return content.getBytes(ISO_8859_1);
  }
}
