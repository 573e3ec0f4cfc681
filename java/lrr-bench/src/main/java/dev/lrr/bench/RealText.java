package dev.lrr.bench;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text that happens to be on this machine, and that nobody has tuned to. */
final class RealText {
  /** Readers disagree about a lone CR and a byte order mark, and NUL betrays binary data. */
  private static final Pattern UNFIT = Pattern.compile("[\\x00\\uFEFF]|\\r(?!\\n)");

  private RealText() {}

  /** The UTF-8 files under {@code folder} in the order of their names, over and over. */
  static Stream<String> under(String folder) throws FileNotFoundException {
    List<File> files = filesIn(new File(folder)).sorted().toList();
    if (files.stream().map(RealText::textOf).allMatch(String::isEmpty)) {
      throw new FileNotFoundException("this machine has no UTF-8 text under " + folder);
    }
    return Stream.iterate(0, index -> (index + 1) % files.size())
        .map(index -> textOf(files.get(index)));
  }

  /** Unlike {@code Files.walk}, this passes over folders that are missing or private. */
  private static Stream<File> filesIn(File folder) {
    return Stream.ofNullable(folder.listFiles())
        .flatMap(Arrays::stream)
        .filter(file -> !Files.isSymbolicLink(file.toPath()))
        .flatMap(file -> file.isFile() ? Stream.of(file) : filesIn(file));
  }

  /** Empty unless the file is readable, valid UTF-8 and whole lines. */
  private static String textOf(File file) {
    try {
      String text = Files.readString(file.toPath());
      return text.endsWith("\n") && !UNFIT.matcher(text).find() ? text : "";
    } catch (IOException _) {
      return "";
    }
  }
}
