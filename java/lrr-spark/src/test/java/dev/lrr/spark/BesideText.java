package dev.lrr.spark;

import static dev.lrr.spark.WatchedFiles.Reader.LRR;
import static dev.lrr.spark.WatchedFiles.Reader.SPARK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lrr.spark.WatchedFiles.Reader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;

/** What tests need to run one query on Spark's text source and on lrr. */
abstract class BesideText {
  final SparkSession spark = SharedSpark.newSession();

  @TempDir Path folder;

  /** Builds a query on a reader whose format is set. */
  interface Query extends Function<DataFrameReader, Dataset<Row>> {}

  /** Asserts that both ways into lrr give the rows of {@code text}, and returns those. */
  List<String> sameAsText(Query query) {
    return sameAsText(query, LRR);
  }

  List<String> sameAsText(Query query, Reader... readers) {
    List<String> expected = withText(query);
    assertThat(withFormat(query, readers)).isEqualTo(expected);
    assertThat(withExtension(query, readers)).isEqualTo(expected);
    return expected;
  }

  /** Asserts that the format and the extension give the same rows through lrr. */
  List<String> bothWays(Query query) {
    List<String> rows = withFormat(query, LRR);
    assertThat(withExtension(query, LRR)).isEqualTo(rows);
    return rows;
  }

  List<String> withText(Query query) {
    spark.conf().set("spark.lrr.enabled", false);
    try {
      return readBy(() -> rows(query.apply(spark.read().format("text"))), SPARK);
    } finally {
      spark.conf().unset("spark.lrr.enabled");
    }
  }

  List<String> withFormat(Query query, Reader... readers) {
    return readBy(() -> rows(query.apply(spark.read().format("lrr"))), readers);
  }

  List<String> withExtension(Query query, Reader... readers) {
    return readBy(() -> rows(query.apply(spark.read().format("text"))), readers);
  }

  /** Asserts that these readers, and no others, open files during {@code action}. */
  static <T> T readBy(Supplier<T> action, Reader... readers) {
    WatchedFiles.takeOpeners();
    T result = action.get();
    assertThat(WatchedFiles.takeOpeners()).containsOnly(readers);
    return result;
  }

  static List<String> rows(Dataset<Row> query) {
    return query.collectAsList().stream().map(row -> row.mkString("\t")).sorted().toList();
  }

  static String plan(Dataset<?> query) {
    return query.queryExecution().executedPlan().toString();
  }

  void splitEvery(int bytes) {
    spark.conf().set("spark.sql.files.maxPartitionBytes", bytes);
  }

  /** Without whole-stage code generation, Spark asks for rows instead of batches. */
  void useBatches(boolean batches) {
    spark.conf().set("spark.sql.codegen.wholeStage", batches);
  }

  String write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  String write(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes).toString();
  }

  /** One byte for each character. */
  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  static byte[] compress(String suffix, String text) throws IOException {
    var codec =
        new CompressionCodecFactory(new Configuration())
            .getCodec(new org.apache.hadoop.fs.Path("file" + suffix));
    var stored = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(stored)) {
      out.write(text.getBytes(UTF_8));
    }
    return stored.toByteArray();
  }

  /** Distinct lines in several scripts, with every line end. Each hundredth holds "ERROR". */
  static String log(int lines) {
    Random random = new Random(lines);
    String[] words = {"GET /index", "naïve", "日志", "😀", "error"};
    String[] ends = {"\n", "\r\n", "\r"};
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < lines; line++) {
      text.append(line).append(line % 100 == 0 ? " ERROR " : " INFO ");
      text.append(words[random.nextInt(words.length)].repeat(random.nextInt(4)));
      text.append(' ').append(random.nextLong()).append(ends[random.nextInt(ends.length)]);
    }
    return text.toString();
  }
}
