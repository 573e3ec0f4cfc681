package dev.lrr.compat.spark;

import dev.lrr.compat.Expect;
import dev.lrr.spark.LrrRdd;
import java.util.Arrays;
import java.util.Collections;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** The helper, and Spark's own RDDs on lrr+ paths. */
final class RddChecks {
  private static final String DELIMITER = "textinputformat.record.delimiter";

  private RddChecks() {}

  static void run(JavaSparkContext sc, Inputs inputs) {
    String path = inputs.plain;
    JavaRDD<String> lines = LrrRdd.textFile(sc, path);
    Expect.that("the helper's lines", inputs.lines.equals(lines.collect()));

    // Scala's collect() casts its result in this way.
    String[] fromScala = (String[]) LrrRdd.textFile(sc.sc(), path, 5).collect();
    Expect.that("five splits, from Scala", inputs.lines.equals(Arrays.asList(fromScala)));

    String glob = inputs.logs + "/*/*";
    Expect.equal("a glob, with gzip", 2L * inputs.lines.size(), LrrRdd.textFile(sc, glob).count());

    String prefixed = "lrr+file:" + path;
    Expect.that("textFile on lrr+", inputs.lines.equals(sc.textFile(prefixed, 3).collect()));
    Expect.that(
        "wholeTextFiles on lrr+",
        Collections.singletonMap(prefixed, inputs.text)
            .equals(sc.wholeTextFiles(prefixed).collectAsMap()));

    sc.hadoopConfiguration().set(DELIMITER, Inputs.ARROW);
    Expect.equal("lrr reads", Inputs.ARROW_RECORDS, LrrRdd.textFile(sc, inputs.arrows).collect());
    sc.hadoopConfiguration().unset(DELIMITER);
  }
}
