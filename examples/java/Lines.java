import dev.lrr.LrrReader;
import java.io.IOException;
import java.nio.file.Path;

/** Prints each line of a file. */
@SuppressWarnings("DefaultPackage")
public final class Lines {
  private Lines() {}

  public static void main(String[] args) throws IOException {
    try (LrrReader reader = LrrReader.open(Path.of(args.length > 0 ? args[0] : "/dev/stdin"))) {
      reader.lines().forEach(System.out::println);
    }
  }
}
