package dev.servelens.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;

/** Finds the outside programs that look at our output. */
public final class Programs {
  private Programs() {}

  /** The first of these on the PATH. With none, the test is skipped loudly, or fails under CI. */
  public static Path require(String... names) {
    for (String name : names) {
      for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
        if (Files.isExecutable(Path.of(folder, name))) {
          return Path.of(folder, name);
        }
      }
    }
    String missing = "none of " + List.of(names) + " is on the PATH";
    if ("true".equals(System.getenv("CI"))) {
      throw new AssertionError(missing + ", and CI must run this test");
    }
    System.err.println("*** SKIPPED: " + missing + " ***");
    return Assumptions.abort(missing);
  }

  /** Runs a program to its end and fails, with what it printed, unless it succeeds. */
  public static void run(Path folder, ProcessBuilder command)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile(folder, "program", ".log");
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(5, TimeUnit.MINUTES);
      assertThat(ended && process.exitValue() == 0).as(Files.readString(log)).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
