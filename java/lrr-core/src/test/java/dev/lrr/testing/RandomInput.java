package dev.lrr.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lrr.LrrOptions;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Seeded UTF-8 text that is dense in terminators and near misses, and a way to read it. */
public final class RandomInput {
  private static final List<String> DELIMITERS =
      List.of("\n", "\r\n", "|", "||", "\n\n", "-->", "aba", "日");
  private static final List<String> PIECES =
      List.of("a", "b", "\n", "\r", "\r\n", "|", "-", ">", "é", "日", "😀", "\0", "x".repeat(70));

  public final RandomGenerator random;
  public final byte[] bytes;

  /** Null for LF, CR and CRLF. */
  public final byte[] delimiter;

  public final int bufferSize;
  private final long seed;

  public RandomInput(long seed) {
    this.seed = seed;
    random = new SplittableRandom(seed);
    String terminator = random.nextBoolean() ? null : pick(DELIMITERS);
    var text = new StringBuilder(random.nextInt(8) == 0 ? "\uFEFF" : "");
    for (int pieces = random.nextInt(random.nextBoolean() ? 10 : 120); pieces > 0; pieces--) {
      text.append(terminator != null && random.nextInt(4) == 0 ? terminator : pick(PIECES));
    }
    bytes = text.toString().getBytes(UTF_8);
    delimiter = terminator == null ? null : terminator.getBytes(UTF_8);
    bufferSize = 1 + random.nextInt(1 << random.nextInt(12));
  }

  /** The inputs of seeds 0 to {@code count - 1}. */
  public static List<RandomInput> first(int count) {
    return IntStream.range(0, count).mapToObj(RandomInput::new).toList();
  }

  public LrrOptions options() {
    return Readers.delimitedBy(delimiter).withBufferSize(bufferSize);
  }

  /** A fresh source, which half the time reads short. */
  public MemorySource source(boolean seekable) {
    var source = new MemorySource(bytes, seekable);
    return random.nextBoolean() ? source : source.withShortReads(() -> 1 + random.nextInt(9));
  }

  /** Splits that cover the input; some may be empty. */
  public List<Range> ranges() {
    var cuts = random.longs(random.nextInt(6), 0, bytes.length + 1L).sorted().boxed().toList();
    return Range.between(cuts, bytes.length);
  }

  @Override
  public String toString() {
    var hex = HexFormat.of();
    return "seed %d, buffer %d, delimiter %s, input %s"
        .formatted(
            seed,
            bufferSize,
            delimiter == null ? "default" : hex.formatHex(delimiter),
            hex.formatHex(bytes));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
