package dev.lrr.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lrr.LrrReader;
import dev.lrr.LrrSource;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class QuotingTest {
  @Test
  void quotedTextStaysInItsField() {
    assertThat(Quoting.quote("上\r\n\" \\${x}" + (char) 0x2028))
        .isEqualTo("\"上\\u000d\\u000a\\\" \\\\\\u0024{x}\\u2028\"");
    assertThat(Quoting.quote("ftp://me:secret@host/a")).isEqualTo("\"ftp://me@host/a\"");
  }

  @Test
  void aReadersErrorShowsNoPassword() throws IOException {
    var source =
        new LrrSource() {
          @Override
          public int read(byte[] buffer, int offset, int length) {
            return -1;
          }

          @Override
          public String name() {
            return "ftp://me:secret@host/${a}\nb";
          }

          @Override
          public void close() {}
        };
    try (var reader = LrrReader.open(source)) {
      assertThatThrownBy(reader::reset)
          .hasMessageStartingWith("ftp://me@host/\\u0024{a}\\u000ab: ");
    }
  }
}
