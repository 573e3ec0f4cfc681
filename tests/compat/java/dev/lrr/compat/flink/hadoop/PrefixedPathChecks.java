package dev.lrr.compat.flink.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lrr.compat.Expect;
import dev.lrr.compat.flink.Jobs;
import dev.lrr.flink.LrrFileSource;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileSystem.WriteMode;
import org.apache.flink.core.fs.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** With Hadoop on the classpath, Flink reaches {@code lrr+} paths through it. */
public final class PrefixedPathChecks {
  private PrefixedPathChecks() {}

  /** Takes a folder to work in and Flink's version. */
  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, args[0] + "/hdfs");
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf).build();
    try {
      check(hdfs.getURI() + "/input", args[1]);
    } finally {
      hdfs.shutdown();
    }
  }

  private static void check(String folder, String version) throws Exception {
    List<String> lines = Arrays.asList("one", "é行", "three");
    Path file = new Path(folder, "lines.txt");
    try (OutputStream out = file.getFileSystem().create(file, WriteMode.NO_OVERWRITE)) {
      out.write(String.join("\n", lines).getBytes(UTF_8));
    }
    Path path = new Path("lrr+" + folder);

    try (FSDataInputStream stream = path.getFileSystem().open(new Path(path, "lines.txt"))) {
      Object inner = stream.getClass().getMethod("getHadoopInputStream").invoke(stream);
      Expect.equal("the stream", "dev.lrr.hadoop.LrrInputStream", inner.getClass().getName());
    }
    FileSource<String> stock =
        FileSource.forRecordStreamFormat(Jobs.stockFormat(version), path).build();
    Expect.that("Flink's own format", Jobs.delivers(Jobs.lines(stock, 1), lines));
    FileSource<String> splits = LrrFileSource.forPaths(path).setSplitSize(4).build();
    Expect.that("splits on a Hadoop file system", Jobs.delivers(Jobs.lines(splits, 2), lines));
  }
}
