package dev.lrr.hadoop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;

/** The four ways to read a line. */
enum LineMethod {
  FINAL_READ_LINE,
  NEXT_LINE,
  TEXT,
  LINES;

  @SuppressWarnings("deprecation")
  String next(LrrInputStream stream) throws IOException {
    try {
      return switch (this) {
        case FINAL_READ_LINE -> stream.readLine();
        case NEXT_LINE -> stream.nextLine();
        case TEXT -> {
          var text = new Text();
          yield stream.readLine(text) == 0 ? null : text.toString();
        }
        case LINES -> stream.lines().findFirst().orElse(null);
      };
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  List<String> rest(LrrInputStream stream) throws IOException {
    var lines = new ArrayList<String>();
    for (String line = next(stream); line != null; line = next(stream)) {
      lines.add(line);
    }
    return lines;
  }
}
