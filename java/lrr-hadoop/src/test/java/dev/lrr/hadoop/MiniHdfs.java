package dev.lrr.hadoop;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;

/** A real HDFS on loopback, inside this JVM. */
final class MiniHdfs implements AutoCloseable {
  final MiniDFSCluster cluster;
  final Configuration conf;

  MiniHdfs(java.nio.file.Path folder, int dataNodes, Configuration settings) throws IOException {
    EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
    conf = new HdfsConfiguration(settings);
    conf.setInt("dfs.namenode.fs-limits.min-block-size", 0);
    conf.setInt("dfs.client.retry.window.base", 10);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 10);
    conf.setInt("dfs.heartbeat.interval", 1);
    cluster = new MiniDFSCluster.Builder(conf, folder.toFile()).numDataNodes(dataNodes).build();
    cluster.waitActive();
  }

  /** Writes a file with a replica on every DataNode. */
  void write(String name, byte[] bytes, long blockSize) throws IOException {
    short replicas = (short) cluster.getDataNodes().size();
    try (var out =
        cluster.getFileSystem().create(new Path(name), true, 4096, replicas, blockSize)) {
      out.write(bytes);
    }
  }

  /** The path of a file under hdfs, webhdfs, or either with the lrr+ prefix. */
  Path path(String scheme, String name) {
    int port =
        scheme.endsWith("webhdfs")
            ? cluster.getNameNode().getHttpAddress().getPort()
            : cluster.getNameNodePort();
    return new Path(scheme, "localhost:" + port, name);
  }

  /** A file system of the current user's, for the caller to close. */
  FileSystem connect(String scheme) throws IOException {
    URI root = path(scheme, "/").toUri();
    return FileSystem.newInstance(root, conf);
  }

  @Override
  public void close() throws IOException {
    FileSystem.closeAll();
    cluster.shutdown();
  }
}
