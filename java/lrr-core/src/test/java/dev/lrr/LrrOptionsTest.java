package dev.lrr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lrr.testing.Readers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LrrOptionsTest {
  private static final LrrOptions DEFAULTS = LrrOptions.defaults();

  @ParameterizedTest
  @CsvSource({
    "bufer_size,1,buffer_size",
    "buffer_size,0,buffer_size",
    "buffer_size,big,big",
    "max_line_length,-1,max_line_length",
    "long_lines,drop,truncate",
    "malformed,ignore,replace",
    "charset,Klingon,Klingon",
    "delimiter,'',delimiter"
  })
  void aBadOptionSaysWhatIsWrong(String name, String value, String hint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DEFAULTS.with(name, value))
        .withMessageContaining(hint);
  }

  @Test
  void typedSettersCheckTheirValues() {
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withDelimiter(new byte[0]));
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withDelimiter(new byte[1025]));
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withBufferSize(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withSplit(-1, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withSplit(0, -1));
  }

  @Test
  void optionsAreImmutable() throws IOException {
    byte[] delimiter = {';'};
    var options = DEFAULTS.withDelimiter(delimiter);
    delimiter[0] = 'b';
    assertThat(options.with("long_lines", "skip").get("long_lines")).isEqualTo("skip");
    assertThat(options.get("long_lines")).isNull();
    try (var reader = Readers.open("a;b;c", options)) {
      assertThat(reader.lines()).containsExactly("a", "b", "c");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\0", "😀", "\\n"})
  void aTextDelimiterIsTakenAsWritten(String delimiter) throws IOException {
    try (var reader =
        Readers.open("a\nb" + delimiter + "c", DEFAULTS.with("delimiter", delimiter))) {
      assertThat(reader.lines()).containsExactly("a\nb", "c");
    }
  }

  @Test
  void optionsSurviveSerialization() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(DEFAULTS.withCharset(ISO_8859_1).with("delimiter", "§").withSplit(1, 2));
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        var reader = Readers.open("a§é§c".getBytes(ISO_8859_1), (LrrOptions) in.readObject())) {
      assertThat(reader.lines()).containsExactly("é");
    }
  }
}
