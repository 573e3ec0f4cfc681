package dev.lrr.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;

/** The cases of tests/vectors. A null delimiter means LF, CR and CRLF. */
@SuppressWarnings("ArrayRecordComponent") // Cases are never compared.
public final class Vectors {
  public record Split(long start, long length, List<Line> lines) {}

  /** An input, and what Hadoop reads from each of its splits. */
  public record SplitCase(String name, byte[] input, byte[] delimiter, List<Split> splits) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** An input that Hadoop misreads at these cuts. {@code whole} has one char per byte. */
  public record FaultCase(
      String name,
      byte[] input,
      byte[] delimiter,
      Integer maxLine,
      List<Long> cuts,
      List<String> whole) {
    public List<Range> ranges() {
      return Range.between(cuts, input.length);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private Vectors() {}

  public static List<SplitCase> splitCases() throws IOException {
    return load(
        "split-vectors.jsonl",
        json ->
            new SplitCase(
                json.get("name").getAsString(),
                bytes(json.get("input_hex")),
                bytes(json.get("delimiter_hex")),
                list(json.get("splits"), split -> split(split.getAsJsonObject()))));
  }

  public static List<FaultCase> faultCases() throws IOException {
    return load(
        "hadoop-faults.jsonl",
        json ->
            new FaultCase(
                json.get("name").getAsString(),
                bytes(json.get("input_hex")),
                bytes(json.get("delimiter_hex")),
                json.get("max_line").isJsonNull() ? null : json.get("max_line").getAsInt(),
                list(json.get("cuts"), JsonElement::getAsLong),
                list(json.get("whole"), Vectors::content)));
  }

  private static <T> List<T> load(String file, Function<JsonObject, T> parse) throws IOException {
    return Files.readAllLines(Path.of(System.getProperty("test.vectors"), file)).stream()
        .map(line -> parse.apply(JsonParser.parseString(line).getAsJsonObject()))
        .toList();
  }

  private static Split split(JsonObject json) {
    return new Split(
        json.get("start").getAsLong(),
        json.get("length").getAsLong(),
        list(json.get("records"), Vectors::line));
  }

  private static Line line(JsonElement json) {
    var pair = json.getAsJsonArray();
    return new Line(pair.get(0).getAsLong(), content(pair.get(1)));
  }

  private static <T> List<T> list(JsonElement array, Function<JsonElement, T> parse) {
    return StreamSupport.stream(array.getAsJsonArray().spliterator(), false).map(parse).toList();
  }

  private static String content(JsonElement hex) {
    return new String(bytes(hex), ISO_8859_1);
  }

  private static byte[] bytes(JsonElement hex) {
    return hex.isJsonNull() ? null : HexFormat.of().parseHex(hex.getAsString());
  }
}
