package dev.lrr.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** An HDFS of one DataNode on loopback, started on first use. */
final class Hdfs {
  private static File folder;
  private static MiniDFSCluster cluster;

  private Hdfs() {}

  /** Where the cluster holds {@code file}, which is copied there once. */
  static Path copyOf(java.nio.file.Path file) throws IOException {
    if (cluster == null) {
      folder = Files.createTempDirectory(file.getParent(), "hdfs").toFile();
      cluster = new MiniDFSCluster.Builder(new Configuration(), folder).build();
    }
    FileSystem hdfs = cluster.getFileSystem();
    Path copy = hdfs.makeQualified(new Path("/" + file.getFileName()));
    if (!hdfs.exists(copy)) {
      hdfs.copyFromLocalFile(false, true, new Path(file.toUri()), copy);
    }
    return copy;
  }

  static void stop() {
    if (cluster != null) {
      cluster.shutdown();
    }
    if (folder != null) {
      FileUtil.fullyDelete(folder);
    }
  }
}
