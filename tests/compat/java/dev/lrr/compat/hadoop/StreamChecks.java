package dev.lrr.compat.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lrr.LrrOptions;
import dev.lrr.compat.Expect;
import dev.lrr.hadoop.LrrInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** {@code LrrInputStream}, opened by name and through an {@code lrr+} path. */
@SuppressWarnings("deprecation") // The inherited readLine() is under test.
final class StreamChecks {
  private static final byte[] BYTES = "\uFEFFone\r\n日志\rthree\n\nlast".getBytes(UTF_8);
  private static final List<String> LINES = Arrays.asList("one", "日志", "three", "", "last");

  private StreamChecks() {}

  static void run(Configuration conf, Path folder) throws IOException {
    Path path = new Path(folder, "a.log");
    Path changed = new Path("lrr+" + path);
    try (OutputStream out = changed.getFileSystem(conf).create(changed)) {
      out.write(BYTES);
    }
    FileSystem fs = path.getFileSystem(conf);
    readsLines(fs, path);
    sharesOnePosition(fs, path);
    readsLatin1(fs, new Path(folder, "latin1.txt"));
    readsThroughAChangedPath(changed.getFileSystem(conf), changed);
    allowsReflection(changed.getFileSystem(conf), changed);
  }

  private static void readsLines(FileSystem fs, Path path) throws IOException {
    List<String> lines = new ArrayList<>();
    try (LrrInputStream in = LrrInputStream.open(fs, path)) {
      for (String line; (line = in.nextLine()) != null; ) {
        lines.add(line);
      }
    }
    Expect.equal("nextLine", LINES, lines);
  }

  private static void sharesOnePosition(FileSystem fs, Path path) throws IOException {
    try (LrrInputStream in = new LrrInputStream(fs.open(path))) {
      in.nextLine();
      Expect.equal("getPos", 8L, in.getPos());
      in.mark(0);
      Expect.equal("readLine before a lone CR", "日志", in.readLine());
      Expect.equal("readByte", (byte) 't', in.readByte());
      byte[] word = new byte[3];
      in.readFully(3, word);
      Expect.equal("positioned read", "one", new String(word, UTF_8));
      in.reset();
      // Hadoop 2's local streams refuse to unbuffer.
      if (fs.getScheme().equals("hdfs")) {
        in.unbuffer();
      }
      Expect.equal("reset and unbuffer", "日志", in.nextLine());
      in.seek(BYTES.length - 4);
      Expect.equal("seek", "last", in.nextLine());
    }
  }

  private static void readsLatin1(FileSystem fs, Path path) throws IOException {
    try (OutputStream out = fs.create(path)) {
      out.write("café\n".getBytes(ISO_8859_1));
    }
    LrrOptions latin1 = LrrOptions.defaults().withCharset(ISO_8859_1);
    try (FSDataInputStream in = LrrInputStream.open(fs, path, latin1)) {
      Expect.equal("Latin-1", "café", in.readLine());
    }
  }

  /** Listing a class's methods fails if a signature names a type that this Hadoop lacks. */
  private static void allowsReflection(FileSystem fs, Path path) throws IOException {
    Expect.that("file system's methods", fs.getClass().getMethods().length > 0);
    try (FSDataInputStream in = fs.open(path)) {
      Expect.that("stream's methods", in.getClass().getDeclaredMethods().length > 0);
    }
  }

  private static void readsThroughAChangedPath(FileSystem fs, Path path) throws IOException {
    Path glob = new Path(path.getParent(), "*.log");
    Expect.equal("glob", path, fs.globStatus(glob)[0].getPath());
    Expect.equal("located listing", path, fs.listLocatedStatus(path).next().getPath());
    Expect.equal("block locations", 1, fs.getFileBlockLocations(path, 0, BYTES.length).length);
    List<String> lines = new ArrayList<>();
    try (FSDataInputStream in = fs.open(path)) {
      for (String line; (line = in.readLine()) != null; ) {
        lines.add(line);
      }
    }
    Expect.equal("readLine on " + path.toUri().getScheme(), LINES, lines);
  }
}
