package dev.lrr.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a JVM ended that ran a class from the tests' own class path. */
public record ChildJvm(int status, String output) {
  public static ChildJvm run(Class<?> main, String... flags)
      throws IOException, InterruptedException {
    return run(command(main, flags));
  }

  public static ChildJvm run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new ChildJvm(process.waitFor(), output);
  }

  public static List<String> command(Class<?> main, String... flags) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("--class-path=" + System.getProperty("java.class.path"));
    command.addAll(List.of(flags));
    command.add(main.getName());
    return command;
  }
}
