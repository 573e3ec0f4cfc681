package dev.lrr.testing;

import java.util.ArrayList;
import java.util.List;

/** The bytes of one split. */
public record Range(long start, long length) {
  /** The splits of a file of this size that is cut at these ascending offsets. */
  public static List<Range> between(List<Long> cuts, long size) {
    var ranges = new ArrayList<Range>();
    long start = 0;
    for (long cut : cuts) {
      ranges.add(new Range(start, cut - start));
      start = cut;
    }
    ranges.add(new Range(start, size - start));
    return ranges;
  }
}
