package dev.servelens.internal.testing;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes Prometheus's answers, with times in seconds after {@link PowerFiles#EPOCH}. */
public final class PromQueries {
  private PromQueries() {}

  public static String answer(String... series) {
    return "{\"status\": \"success\", \"data\": {\"resultType\": \"matrix\", \"result\": ["
        + String.join(",\n", series)
        + "]}}";
  }

  /**
   * A point every ten seconds; {@code labels} are pairs such as {@code engine=0}, parted by blanks.
   */
  public static String series(String name, String labels, int from, double... values) {
    String metric =
        Stream.of(("__name__=" + name + " " + labels).split(" "))
            .filter(pair -> !pair.endsWith("="))
            .map(pair -> '"' + pair.replace("=", "\": \"") + '"')
            .collect(Collectors.joining(", "));
    String points =
        IntStream.range(0, values.length)
            .mapToObj(i -> "[" + (PowerFiles.EPOCH + from + 10L * i) + ", \"" + values[i] + "\"]")
            .collect(Collectors.joining(", "));
    return "{\"metric\": {" + metric + "}, \"values\": [" + points + "]}";
  }
}
