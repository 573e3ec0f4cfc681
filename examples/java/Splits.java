import dev.lrr.LrrOptions;
import dev.lrr.hadoop.LrrInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.Text;

/**
 * {@code Splits FILE [N]}: reads FILE as N splits, and checks them record by record against one
 * read of the whole file. Exits with 1 if they differ, and with 2 on an error.
 */
@SuppressWarnings("DefaultPackage")
final class Splits {
  private static final int DEFAULT_SPLITS = 4;
  private static final int RECORDS_SHOWN = 2;
  private static final int BYTES_SHOWN = 80;

  private final LrrInputStream whole;
  private final Text expected = new Text();
  private boolean equal = true;

  private Splits(LrrInputStream whole) {
    this.whole = whole;
  }

  static void main(String[] args) {
    if (args.length < 1
        || args.length > 2
        || (args.length == 2 && !args[1].matches("[1-9]\\d{0,5}"))) {
      System.err.println("usage: Splits FILE [N], with N from 1 to 999999");
      System.exit(2);
    }
    int splits = args.length == 2 ? Integer.parseInt(args[1]) : DEFAULT_SPLITS;
    try {
      System.exit(run(new File(args[0]), splits) ? 0 : 1);
    } catch (IOException e) {
      System.err.println("Splits: " + e.getMessage());
      System.exit(2);
    }
  }

  private static boolean run(File file, int splits) throws IOException {
    if (!file.isFile()) {
      throw new IOException(file + " is not a regular file");
    }
    // Any FileSystem will do. The raw one accepts every local name, even one with a colon.
    try (FileSystem fs = new RawLocalFileSystem()) {
      fs.initialize(URI.create("file:///"), new Configuration(false));
      var path = new Path(file.toURI());
      System.out.printf("Java: LrrInputStream, %s, %d bytes%n", file, file.length());
      try (var whole = LrrInputStream.open(fs, path)) {
        return new Splits(whole).readSplits(fs, path, file.length(), splits);
      }
    }
  }

  private boolean readSplits(FileSystem fs, Path path, long size, int splits) throws IOException {
    long total = 0;
    long start = 0;
    for (int done = 0; done < splits; done++) {
      long length = (size - start) / (splits - done);
      System.out.printf("split %d: bytes [%d, %d)%n", done + 1, start, start + length);
      try (var split =
          LrrInputStream.open(fs, path, LrrOptions.defaults().withSplit(start, length))) {
        long count = readSplit(split);
        System.out.printf("  %10d records%n", count);
        total += count;
      }
      start += length;
    }
    equal &= whole.readLine(expected) == 0;
    System.out.printf(
        "%d splits, %d records: %s the whole file%n",
        splits, total, equal ? "equal to" : "DIFFERENT from");
    return equal;
  }

  private long readSplit(LrrInputStream split) throws IOException {
    var line = new Text();
    long count = 0;
    for (long offset = split.getPos(); split.readLine(line) > 0; offset = split.getPos()) {
      if (count++ < RECORDS_SHOWN) {
        show(offset, line);
      }
      equal &= whole.getPos() == offset && whole.readLine(expected) > 0 && expected.equals(line);
    }
    return count;
  }

  /** Cuts between UTF-8 characters, and keeps control bytes away from the terminal. */
  private static void show(long offset, Text line) {
    byte[] bytes = line.getBytes();
    int shown = Math.min(line.getLength(), BYTES_SHOWN);
    while (shown > 0 && shown < line.getLength() && (bytes[shown] & 0xC0) == 0x80) {
      shown--;
    }
    System.out.printf("  %10d  ", offset);
    for (int i = 0; i < shown; i++) {
      int value = bytes[i] & 0xFF;
      System.out.write(value < ' ' || value == 0x7F ? '.' : value);
    }
    System.out.println(shown < line.getLength() ? "..." : "");
  }
}
