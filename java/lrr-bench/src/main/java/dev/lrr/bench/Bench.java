package dev.lrr.bench;

import static java.util.stream.Collectors.toSet;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs the matching cases of a suite, prints their results and redraws the chart. */
final class Bench {
  private Bench() {}

  /** Takes a suite and a regular expression to look for in the ids of its cases. */
  static void main(String[] args) throws IOException, InterruptedException {
    List<Case> cases = withInputs(matching(Suites.named(args[0]), args[1]));
    int earlier = Result.readAll().size();
    for (Host host : Host.values()) {
      host.run(args[0], cases.stream().filter(c -> c.matchup().host() == host).toList());
    }
    List<Result> results = Result.readAll().stream().skip(earlier).toList();
    IO.print(Table.detailed(results));
    Chart.draw(Result.newest());

    Set<String> finished = results.stream().map(Result::id).collect(toSet());
    List<String> failed =
        cases.stream().map(Case::id).filter(id -> !finished.contains(id)).toList();
    if (!failed.isEmpty()) {
      throw new IllegalStateException("failed: " + failed);
    }
  }

  private static List<Case> matching(List<Case> suite, String regex) {
    var only = Pattern.compile(regex).asPredicate();
    List<Case> cases = suite.stream().filter(c -> only.test(c.id())).toList();
    if (cases.isEmpty()) {
      throw new IllegalArgumentException(
          "ONLY matches none of " + suite.stream().map(Case::id).toList());
    }
    return cases;
  }

  /** Writes the inputs here, to keep the generator out of the JVMs that are timed. */
  private static List<Case> withInputs(List<Case> cases) throws IOException {
    var ready = new ArrayList<Case>();
    for (Case spec : cases) {
      try {
        spec.sample();
        spec.whole();
        ready.add(spec);
      } catch (FileNotFoundException e) {
        System.err.println("skipping " + spec.id() + ": " + e.getMessage());
      }
    }
    return ready;
  }
}
