package dev.lrr.compat.hadoop;

import dev.lrr.compat.Expect;
import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.util.VersionInfo;

/** {@code HadoopChecks FOLDER VERSION}: takes each way into lrr once, on that Hadoop version. */
public final class HadoopChecks {
  private HadoopChecks() {}

  public static void main(String[] args) throws Exception {
    Expect.equal("Hadoop version", args[1], VersionInfo.getVersion());
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", args[0]);
    conf.set("mapreduce.jobtracker.staging.root.dir", args[0]);
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    Path folder = new Path(new File(args[0]).toURI());

    StreamChecks.run(conf, new Path(folder, "streams"));
    JobChecks.run(conf, new Path(folder, "jobs"));
    Bzip2Checks.run(conf, new Path(folder, "blocks.bz2"));

    conf.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, new File(args[0], "hdfs").getPath());
    MiniDFSCluster cluster = new MiniDFSCluster.Builder(conf).build();
    try {
      StreamChecks.run(conf, new Path(cluster.getURI() + "/streams"));
    } finally {
      cluster.shutdown();
    }
  }
}
