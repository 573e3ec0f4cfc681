package dev.lrr.spark;

import static dev.lrr.spark.BesideText.readBy;
import static dev.lrr.spark.WatchedFiles.Reader.LRR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.lrr.hadoop.LrrInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LrrRddTest {
  private static final String DELIMITER = "textinputformat.record.delimiter";
  private static final String CHARSET = "lrr.charset";
  private static final String TEXT = "\uFEFFeins\r\nzwölf\r\n\n十三\rlast";

  private final JavaSparkContext sc = new JavaSparkContext(SharedSpark.newSession().sparkContext());

  @TempDir Path folder;

  @AfterEach
  void resetSettings() {
    sc.hadoopConfiguration().unset(DELIMITER);
    sc.hadoopConfiguration().unset(CHARSET);
  }

  @Test
  void hasThePartitionsAndNameOfTextFile() throws IOException {
    String path = write("журнал 1.log", TEXT.getBytes(UTF_8));
    JavaRDD<String> lines = LrrRdd.textFile(sc, path);
    assertThat(readBy(lines::collect, LRR)).containsExactly("eins", "zwölf", "", "十三", "last");
    assertThat(lines.name()).isEqualTo(path);
    assertThat(lines.getNumPartitions()).isEqualTo(sc.textFile(path).getNumPartitions());
    assertThat(LrrRdd.textFile(sc, path, 7).glom().collect())
        .isEqualTo(sc.textFile(path, 7).glom().collect());
  }

  @Test
  void replacesMalformedBytesAsTextFileDoes() throws IOException {
    byte[] noise = new byte[200_000];
    new Random(1).nextBytes(noise);
    String path = write("noise", noise);
    assertThat(readBy(LrrRdd.textFile(sc, path, 3)::collect, LRR))
        .isEqualTo(sc.textFile(path).collect());
  }

  @Test
  void collectsIntoTheArrayThatScalaExpects() throws IOException {
    String path = write("a", "a\nb".getBytes(UTF_8));
    assertThat((String[]) readBy(LrrRdd.textFile(sc.sc(), path)::collect, LRR))
        .containsExactly("a", "b");
  }

  @Test
  void findsTheDelimiterThatHadoopMisses() throws IOException {
    sc.hadoopConfiguration().set(DELIMITER, "-->");
    String path = write("a", "a--->b-->c".getBytes(UTF_8));
    assertThat(LrrRdd.textFile(sc, path).collect()).containsExactly("a-", "b", "c");
  }

  @Test
  void takesOptionsFromTheHadoopConfiguration() throws IOException {
    sc.hadoopConfiguration().set(CHARSET, "ISO-8859-1");
    String path = write("a", "größe\nété".getBytes(ISO_8859_1));
    assertThat(LrrRdd.textFile(sc, path, 3).collect()).containsExactly("größe", "été");
  }

  @Test
  void readsGlobsListsAndCodecs() throws IOException {
    write("a.log.gz", gzip("a\nb"));
    String other = write("c.txt", "c".getBytes(UTF_8));
    assertThat(readBy(LrrRdd.textFile(sc, folder + "/*.gz," + other)::collect, LRR))
        .containsExactly("a", "b", "c");
  }

  @Test
  void sparksOwnRddsReadLrrPaths() throws IOException {
    String plain = "lrr+file:" + write("a.log", TEXT.getBytes(UTF_8));
    String compressed = "lrr+file:" + write("b.log.gz", gzip("a\nb"));
    var path = new org.apache.hadoop.fs.Path(plain);
    try (var in = path.getFileSystem(sc.hadoopConfiguration()).open(path)) {
      assertThat(in).isInstanceOf(LrrInputStream.class);
    }

    assertThat(sc.textFile("lrr+file:" + folder + "/*", 5).collect())
        .containsExactlyInAnyOrder("eins", "zwölf", "", "十三", "last", "a", "b");
    assertThat(sc.wholeTextFiles("lrr+file:" + folder).collectAsMap())
        .containsOnly(entry(plain, TEXT), entry(compressed, "a\nb"));
  }

  private String write(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content).toString();
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
