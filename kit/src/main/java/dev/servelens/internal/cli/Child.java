package dev.servelens.internal.cli;

import dev.servelens.Servelens;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs another program, which never outlives this one. */
final class Child {
  private static final int SECONDS_TO_STOP = 10;

  private Child() {}

  /** Runs a program with no input and its output appended to a file, and returns its status. */
  static int run(ProcessBuilder program, Path log) throws IOException {
    return run(
        program
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())));
  }

  static int run(ProcessBuilder program) throws IOException {
    Process process = program.start();
    process.getOutputStream().close();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      stop(process);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(program.command().get(0));
    }
  }

  /** The last thing that a program said, which is usually why it failed. */
  static String lastLine(Path log) throws IOException {
    return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .reduce((earlier, later) -> later)
        .map(Servelens::masked)
        .orElse("");
  }

  /** Jupyter stops its kernels when asked politely; whatever is left after that is killed. */
  private static void stop(Process process) {
    if (!process.isAlive()) {
      return;
    }
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroy();
    process.onExit().completeOnTimeout(process, SECONDS_TO_STOP, TimeUnit.SECONDS).join();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
