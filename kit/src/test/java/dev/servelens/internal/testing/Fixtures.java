package dev.servelens.internal.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.cli.Main;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.RunBuilder;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Studies;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Measure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Builds records, studies and command-line calls for tests. */
public final class Fixtures {
  /** Our own measured study; tests run in {@code kit/}. */
  public static final String H200 = "../data/h200-token-budget";

  private static Dataset h200;

  private Fixtures() {}

  /** What a command printed, and its exit status. */
  public record Outcome(int status, String out, String err) {}

  /** Runs the command line in this process. */
  public static Outcome cli(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Outcome(status, out.toString(), err.toString());
  }

  /** The H200 study, read once for all tests. */
  public static synchronized Dataset h200() {
    if (h200 == null) {
      h200 = Studies.load(List.of(H200));
    }
    return h200;
  }

  public static Dataset load(Path... paths) {
    return Studies.load(Arrays.stream(paths).map(Path::toString).toList());
  }

  /** Writes a file, and the folders above it. */
  public static Path write(Path folder, String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A run from pairs such as {@code "concurrency=8 output_tps=640.5 ttft_ms_p90=120"}. */
  public static BenchRun run(String id, String pairs) {
    RunBuilder run = BenchRun.builder(id, Origin.of(id, 1), "vllm-bench");
    for (String pair : pairs.strip().split("\\s+")) {
      String[] parts = pair.split("=", 2);
      Optional<Measure> measure = Measure.parse(parts[0]);
      if (measure.isPresent()) {
        run.figure(measure.get().metric(), measure.get().stat(), Double.parseDouble(parts[1]));
      } else {
        run.setting(parts[0], parts[1]);
      }
    }
    return run.build();
  }

  /** A dataset of records taken as already joined. */
  public static Dataset dataset(List<? extends Fact> facts) {
    return Dataset.of("study", Wishes.NONE, facts);
  }

  /** One column of a table, with null for a missing cell. */
  public static List<Object> column(Rows rows, String name) {
    assertThat(rows.indexOf(name)).as("column %s of %s", name, rows.name()).isNotNegative();
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      values.add(rows.value(row, name));
    }
    return values;
  }
}
