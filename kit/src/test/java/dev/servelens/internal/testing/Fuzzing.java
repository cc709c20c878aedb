package dev.servelens.internal.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The target of {@code bench/fuzz}. An input's first byte chooses the file's name. */
public final class Fuzzing {
  private static final List<String> EXTENSIONS =
      List.of("log", "md", "csv", "json", "txt", "prom", "sh", "yaml");

  private Fuzzing() {}

  /** Writes the seeds into the folder that is named. */
  public static void main(String[] arguments) throws IOException {
    for (Map.Entry<String, byte[]> seed : Seeds.all().entrySet()) {
      try (OutputStream out = Files.newOutputStream(Path.of(arguments[0], seed.getKey()))) {
        out.write(EXTENSIONS.indexOf(seed.getKey().substring(seed.getKey().indexOf('.') + 1)));
        out.write(seed.getValue());
      }
    }
  }

  /**
   * Instrumenting the classes as they load would otherwise count against the first input's time.
   */
  public static void fuzzerInitialize() throws IOException {
    Seeds.all().forEach(Seeds::survive);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0) {
      Seeds.survive(
          "input." + EXTENSIONS.get(Math.floorMod(input[0], EXTENSIONS.size())),
          Arrays.copyOfRange(input, 1, input.length));
    }
  }
}
