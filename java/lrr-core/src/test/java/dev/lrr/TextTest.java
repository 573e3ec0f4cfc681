package dev.lrr;

import static dev.lrr.LrrException.Kind.ENCODING;
import static dev.lrr.testing.Readers.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.testing.Line;
import dev.lrr.testing.Readers;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  private static final LrrOptions DEFAULTS = LrrOptions.defaults();

  /** A stray byte, a cut character, an overlong form, a surrogate, and a value past U+10FFFF. */
  @ParameterizedTest
  @ValueSource(strings = {"ff", "e697", "c080", "eda080", "f4908080"})
  void aMalformedLineIsReportedThenSkipped(String hex) throws IOException {
    try (var reader = Readers.open(between(hex), DEFAULTS)) {
      assertThat(reader.nextLine()).isEqualTo("a");
      var failure = assertFails(ENCODING, reader::nextLine);
      assertThat(failure)
          .hasMessageContainingAll("memory.log", "2", "charset", "malformed=replace");
      assertThat(failure.offset()).isEqualTo(2);
      assertThat(reader.position()).isEqualTo(2);
      assertThat(reader.nextLine()).isEqualTo("b");
    }
  }

  @Test
  void aSeekOrByteReadKeepsTheMalformedLine() throws IOException {
    try (var reader = Readers.open(between("ff78"), DEFAULTS)) {
      reader.seek(2);
      assertFails(ENCODING, reader::nextLine);
      reader.seek(2);
      assertFails(ENCODING, reader::nextLine);
      assertThat(reader.read()).isEqualTo(0xFF);
      assertThat(reader.lines()).containsExactly("x", "b");
    }
  }

  @Test
  void malformedTextCanBeReplaced() throws IOException {
    try (var reader = Readers.open(between("ff78"), DEFAULTS.with("malformed", "replace"))) {
      assertThat(reader.lines()).containsExactly("a", "\uFFFDx", "b");
    }
  }

  @Test
  void aStoredReplacementCharacterIsNotMalformed() throws IOException {
    try (var reader = Readers.open("\uFFFD\n")) {
      assertThat(reader.lines()).containsExactly("\uFFFD");
    }
  }

  @Test
  void utf8ViewsPassMalformedBytesThrough() throws IOException {
    try (var reader = Readers.open(between("ff"), DEFAULTS)) {
      reader.seek(2);
      assertThat(reader.nextUtf8()).isTrue();
      assertThat(Readers.current(reader)).isEqualTo(new Line(2, "ÿ"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1,café",
    "windows-1252,€5",
    "GBK,日志",
    "GB18030,日志😀",
    "Shift_JIS,ログ表",
    "EUC-KR,로그"
  })
  void aNamedCharsetIsDecoded(Charset charset, String text) throws IOException {
    byte[] bytes = (text + "\r\n").repeat(3).getBytes(charset);
    int stride = bytes.length / 3;
    try (var reader = Readers.open(bytes, DEFAULTS.withCharset(charset).withBufferSize(3))) {
      assertThat(reader.nextLine()).isEqualTo(text);
      assertThat(reader.nextUtf8()).isTrue();
      assertThat(Readers.current(reader).bytes()).isEqualTo(text.getBytes(UTF_8));
      assertThat(reader.offset()).isEqualTo(stride);
      assertThat(Readers.next(reader).bytes()).isEqualTo(text.getBytes(charset));
    }
  }

  @ParameterizedTest
  @CsvSource({"US-ASCII,80", "GBK,81", "windows-1252,81"})
  void malformedTextInANamedCharsetIsReported(Charset charset, String hex) throws IOException {
    try (var reader = Readers.open(between(hex), DEFAULTS.withCharset(charset))) {
      assertThat(reader.nextLine()).isEqualTo("a");
      assertFails(ENCODING, reader::nextUtf8);
      assertThat(reader.position()).isEqualTo(2);
      assertThat(reader.nextLine()).isEqualTo("b");
    }
  }

  @Test
  void aDelimiterThatCanBeHalfACharacterIsRefused() {
    assertThatThrownBy(
            () -> Readers.open("a", DEFAULTS.with("charset", "GBK").with("delimiter", "|")))
        .isInstanceOfAny(IllegalArgumentException.class, LrrException.class)
        .hasMessageContaining("GBK");
  }

  @Test
  void aUtf16MarkAsksForACharset() throws IOException {
    try (var reader = Readers.open(HexFormat.of().parseHex("fffe61000a00"), DEFAULTS)) {
      assertThat(assertFails(ENCODING, reader::nextLine)).hasMessageContaining("charset");
    }
  }

  @Test
  void onlyLinesLeaveOutTheUtf8Mark() throws IOException {
    try (var reader = Readers.open("\uFEFFa\n\uFEFFb")) {
      assertThat(reader.lines()).containsExactly("a", "\uFEFFb");
      reader.seek(0);
      assertThat(reader.read()).isEqualTo(0xEF);
    }
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,ab日志,4,ab", "UTF-8,a😀b,4,a", "GBK,a日志b,4,a日"})
  void truncationKeepsWholeCharacters(Charset charset, String text, String limit, String kept)
      throws IOException {
    var options =
        DEFAULTS.withCharset(charset).with("max_line_length", limit).with("long_lines", "truncate");
    try (var reader = Readers.open(text.getBytes(charset), options)) {
      assertThat(reader.lines()).containsExactly(kept);
    }
  }

  /** The lines "a", these bytes at offset 2, and "b". */
  private static byte[] between(String hex) {
    return HexFormat.of().parseHex("610a" + hex + "0a620a");
  }

  @ParameterizedTest
  @CsvSource({
    "GBK, GBK, 上海亅", "GB18030, GB18030, 上😀", "Shift_JIS, Shift_JIS, 表ｿポ",
        "ISO-8859-1, ISO-8859-1, ÿþé",
    "UTF-16LE, UTF-16LE, 上😀ਊ", "UTF-16BE, UTF-16BE, 上😀ਊ", "UTF-16, UTF-16, 上😀",
        "UTF-16, x-UTF-16LE-BOM, 上😀"
  })
  void aCharsetIsReadAcrossAnyCut(String name, Charset storedAs, String word) throws IOException {
    byte[] stored = (word + "\r\n\na\0" + word + "\r" + word).getBytes(storedAs);
    for (int cut = 0; cut <= stored.length; cut++) {
      var lines = new ArrayList<String>();
      var options = DEFAULTS.with("charset", name);
      try (var first = Readers.open(stored, options.withSplit(0, cut));
          var second = Readers.open(stored, options.withSplit(cut, stored.length))) {
        first.lines().forEach(lines::add);
        while (second.nextUtf8()) {
          lines.add(new String(second.bytes(), second.start(), second.length(), UTF_8));
        }
      }
      assertThat(lines).as("cut at %d", cut).containsExactly(word, "", "a\0" + word, word);
    }
  }

  /** The JDK's decoder is the judge of where characters begin and end. */
  @ParameterizedTest
  @CsvSource({
    "UTF-8, aé上😀", "UTF-16LE, a上😀", "UTF-16BE, a上😀", "GB2312, a上海", "GBK, a亅|上",
    "GB18030, a上😀0ä", "Big5, a功|上", "Shift_JIS, a表ｿポ|", "windows-31j, a表ｿ①髙", "EUC-JP, a上ｿ丂",
    "EUC-KR, a한글", "x-windows-949, a똠한", "IBM437, aé╬", "TIS-620, aไทย"
  })
  void truncationKeepsEveryWholeCharacterThatFits(Charset charset, String word) throws IOException {
    String line = word.repeat(2);
    byte[] stored = line.getBytes(charset);
    var truncating = DEFAULTS.withCharset(charset).with("long_lines", "truncate");
    for (int limit = 1; limit <= stored.length; limit++) {
      String expected = line;
      while (expected.getBytes(charset).length > limit) {
        expected = expected.substring(0, expected.offsetByCodePoints(expected.length(), -1));
      }
      try (var reader = Readers.open(stored, truncating.with("max_line_length", "" + limit))) {
        assertThat(reader.nextLine()).as("limit %d", limit).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GB2312",
        "GBK",
        "GB18030",
        "Big5",
        "Shift_JIS",
        "windows-31j",
        "EUC-JP",
        "EUC-KR",
        "x-windows-949"
      })
  void anAsciiDelimiterThatIsAcceptedIsPartOfNoCharacter(Charset charset) throws IOException {
    var others = new StringBuilder();
    var encoder = charset.newEncoder();
    for (char next = 0x80; next < Character.MIN_SURROGATE; next++) {
      if (encoder.canEncode(next) && String.valueOf(next).getBytes(charset).length > 1) {
        others.append(next);
      }
    }
    byte[] stored = others.toString().getBytes(charset);
    var accepted = new StringBuilder();
    for (char delimiter = 1; delimiter < 0x80; delimiter++) {
      var options = DEFAULTS.withCharset(charset).withDelimiter(new byte[] {(byte) delimiter});
      try (var reader = Readers.open(stored, options)) {
        assertThat(reader.next()).isTrue();
        assertThat(reader.length()).as("delimiter %s", delimiter).isEqualTo(stored.length);
        accepted.append(delimiter);
      } catch (IllegalArgumentException refused) {
        assertThat(refused).hasMessageContaining("cannot be framed exactly");
      }
    }
    assertThat(accepted).contains("\t", ",", ";");
  }
}
