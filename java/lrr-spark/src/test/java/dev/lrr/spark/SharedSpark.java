package dev.lrr.spark;

import org.apache.spark.sql.SparkSession;

/** One Spark for all tests, since starting it takes seconds. */
final class SharedSpark {
  private static SparkSession root;

  private SharedSpark() {}

  /** A session with the extension, whose settings are its own. */
  static SparkSession newSession() {
    if (root == null || root.sparkContext().isStopped()) {
      root =
          SparkSession.builder()
              .master("local[2]")
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.ui.enabled", false)
              .config("spark.sql.artifact.isolation.enabled", false)
              .config("spark.sql.shuffle.partitions", 1)
              .config("spark.sql.warehouse.dir", "target/warehouse")
              .config("spark.sql.extensions", LrrExtensions.class.getName())
              .config("spark.hadoop.fs.file.impl", WatchedFiles.class.getName())
              .getOrCreate();
    }
    SparkSession session = root.newSession();
    SparkSession.setActiveSession(session);
    return session;
  }
}
