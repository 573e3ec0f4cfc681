package dev.lrr.bench;

import static java.lang.Double.parseDouble;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A row of the tab-separated results file, which every run appends to.
 *
 * @param unit that of both rates and of the ceiling
 * @param ceiling 0 if there is none
 * @param gcMillis the mean of a pass
 */
record Result(
    String id,
    String route,
    String input,
    String peer,
    String unit,
    double rate,
    double peerRate,
    double ratio,
    double target,
    double ceiling,
    double gcMillis,
    double peerGcMillis) {
  private static final String HEADER =
      "id\troute\tinput\tpeer\tunit\trate\tpeer_rate\tratio\ttarget\tceiling\tgc_ms\tpeer_gc_ms";

  static void append(List<Result> results) throws IOException {
    Files.write(file(), results.stream().map(Result::toRow).toList(), APPEND);
  }

  static List<Result> readAll() throws IOException {
    List<String> rows = Files.readAllLines(file());
    if (rows.indexOf(HEADER) != 0) {
      throw new IOException(file() + " has other columns; delete it or set BENCH_RESULTS");
    }
    return rows.stream().skip(1).map(Result::fromRow).toList();
  }

  /** The newest result of each case but the sweep's, so that partial runs add up to one table. */
  static List<Result> newest() throws IOException {
    var newest = new HashMap<String, Result>();
    readAll().forEach(result -> newest.put(result.route + "/" + result.input, result));
    return Suites.named("all").stream()
        .map(spec -> newest.get(spec.id()))
        .filter(Objects::nonNull)
        .toList();
  }

  private static Path file() throws IOException {
    Path file = Path.of(System.getProperty("bench.results"));
    Files.createDirectories(file.toAbsolutePath().getParent());
    return Files.exists(file) ? file : Files.write(file, List.of(HEADER));
  }

  private String toRow() {
    return String.join("\t", id, route, input, peer, unit)
        + Stream.of(rate, peerRate, ratio, target, ceiling, gcMillis, peerGcMillis)
            .map(number -> "\t" + Math.rint(number * 100) / 100)
            .collect(joining());
  }

  private static Result fromRow(String row) {
    String[] cells = row.split("\t", -1);
    return new Result(
        cells[0],
        cells[1],
        cells[2],
        cells[3],
        cells[4],
        parseDouble(cells[5]),
        parseDouble(cells[6]),
        parseDouble(cells[7]),
        parseDouble(cells[8]),
        parseDouble(cells[9]),
        parseDouble(cells[10]),
        parseDouble(cells[11]));
  }
}
