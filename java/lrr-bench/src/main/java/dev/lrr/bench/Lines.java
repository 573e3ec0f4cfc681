package dev.lrr.bench;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random lines. Lengths vary, since a branch predictor would learn a fixed one. */
final class Lines {
  private static final List<String> LEVELS = List.of("INFO", "INFO", "INFO", "DEBUG", "WARN");
  private static final List<String> WORDS =
      List.of(
          "block",
          "received",
          "from",
          "node",
          "request",
          "GET",
          "/api/v2/orders",
          "status=200",
          "retry",
          "in",
          "ms",
          "user",
          "closed",
          "connection",
          "to",
          "10.4.17.203",
          "partition");
  private static final String PROSE =
      new Random(1).ints(1 << 16, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "));
  private static final Instant MIDNIGHT = Instant.parse("2026-01-01T00:00:00Z");
  private static final int LONGEST_JSON = 14_000_000;

  private Lines() {}

  static String words(Random random, int length) {
    int start = random.nextInt(PROSE.length() - length);
    return PROSE.substring(start, start + length);
  }

  /** About 120 bytes. */
  static String log(Random random) {
    return String.join(
        " ",
        MIDNIGHT.plusMillis(random.nextInt(86_400_000)).toString(),
        LEVELS.get(random.nextInt(LEVELS.size())),
        "[worker-" + random.nextInt(64) + "]",
        words(random, random.nextInt(15, 140)));
  }

  /** About 120 bytes: a number, then ideographs with a comma now and then. */
  static String chinese(Random random) {
    var line = new StringBuilder().append(random.nextInt(100_000)).append(' ');
    for (int left = random.nextInt(10, 67); left > 0; left--) {
      line.append(random.nextInt(12) == 0 ? '，' : (char) random.nextInt(0x4E00, 0x9FA6));
    }
    return line.toString();
  }

  /** About 120 bytes of chat: words with an emoji after every few. */
  static String emoji(Random random) {
    var line = new StringBuilder();
    for (int left = random.nextInt(1, 12); left > 0; left--) {
      line.append(words(random, random.nextInt(32)));
      line.appendCodePoint(random.nextInt(0x1F600, 0x1F650));
    }
    return line.toString();
  }

  /** An object of about this length. */
  static String json(Random random, int length) {
    var line =
        new StringBuilder("{\"id\":").append(random.nextInt(1 << 30)).append(",\"events\":[");
    for (String comma = ""; line.length() < length - 25; comma = ",") {
      line.append(comma).append("{\"at\":").append(random.nextInt(86_400_000));
      line.append(",\"text\":\"").append(words(random, random.nextInt(5, 40))).append("\"}");
    }
    return line.append("]}").toString();
  }

  /** A line of 14 MB, then lines from 200 bytes up: ten times as long is ten times as rare. */
  static Stream<String> mixedJson(Random random) {
    return Stream.iterate(
            LONGEST_JSON, _ -> (int) Math.min(200 / random.nextDouble(), LONGEST_JSON))
        .map(length -> json(random, length));
  }
}
