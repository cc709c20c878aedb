package dev.servelens.bench;

import dev.servelens.Servelens;
import dev.servelens.Study;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Reading and fitting through the API, in a warm JVM. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class Speed {
  /** One input in a temporary folder. */
  @State(Scope.Benchmark)
  public static class Input {
    /** A kind and an amount, as {@link Inputs} takes them. */
    @Param({"vllm 256", "sglang 256", "llama.cpp 256", "results 1000", "worklog 1000"})
    public String input;

    private Path folder = Path.of("");

    @Setup
    public void write() throws IOException {
      String[] parts = input.split(" ", -1);
      folder = Files.createTempDirectory("servelens-bench");
      new Inputs()
          .write(
              parts[0],
              Integer.parseInt(parts[1]),
              folder.resolve(parts[0].equals("worklog") ? "input.md" : "input"));
    }

    @TearDown
    public void remove() throws IOException {
      delete(folder);
    }
  }

  /** Two hundred runs, each at settings of its own. */
  @State(Scope.Benchmark)
  public static class Sweep {
    private final Study study = firstRepeats();

    private static Study firstRepeats() {
      try {
        Path folder = Files.createTempDirectory("servelens-bench");
        new Inputs().write("results", 1000, folder);
        Files.writeString(
            folder.resolve("servelens.yaml"),
            "ignore: ['*-r1.json', '*-r2.json', '*-r3.json', '*-r4.json']");
        Study study = Servelens.read(folder.toString());
        delete(folder);
        return study;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Benchmark
  public Study read(Input input) {
    return Servelens.read(input.folder.toString());
  }

  /** Every candidate model with its held-out error, and the effects in words. */
  @Benchmark
  public String fit(Sweep sweep) {
    return sweep.study.fit().toString();
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
