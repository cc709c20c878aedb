package dev.servelens.internal.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The H200 study by plain arithmetic on its files, with none of the kit's code. */
public record RawRuns(List<Raw> all) {
  private static final Pattern FOLDER = Pattern.compile("b(\\d+)-np(\\d+).*");

  /** One result file. */
  public record Raw(String config, String file, JsonNode json) {
    public double get(String key) {
      return json.get(key).asDouble();
    }

    public int users() {
      return json.get("max_concurrency").asInt();
    }

    public int budget() {
      return Integer.parseInt(FOLDER.matcher(config).replaceFirst("$1"));
    }
  }

  public static RawRuns read() throws IOException {
    List<Raw> all = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of(Fixtures.H200))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".json")).sorted().toList()) {
        all.add(
            new Raw(
                file.getParent().getFileName().toString(),
                file.getFileName().toString(),
                new ObjectMapper().readTree(file.toFile())));
      }
    }
    return new RawRuns(all);
  }

  /** By linear interpolation, as NumPy's. */
  public static double percentile(DoubleStream values, double rank) {
    double[] sorted = values.sorted().toArray();
    double place = rank / 100 * (sorted.length - 1);
    int below = (int) place;
    return sorted[below] + (place - below) * (sorted[(int) Math.ceil(place)] - sorted[below]);
  }

  public RawRuns where(Predicate<Raw> test) {
    return new RawRuns(all.stream().filter(test).toList());
  }

  public RawRuns at(String config, int users) {
    return where(run -> run.config.equals(config) && run.users() == users);
  }

  /** The repeats of each configuration at each load. */
  public List<RawRuns> points() {
    return all.stream().map(run -> at(run.config, run.users())).distinct().toList();
  }

  public String config() {
    return all.get(0).config;
  }

  public int users() {
    return all.get(0).users();
  }

  public double median(String key) {
    return percentile(values(key), 50);
  }

  public double mean(String key) {
    return values(key).average().orElseThrow();
  }

  public double variation(String key) {
    double mean = mean(key);
    return Math.sqrt(
            values(key).map(value -> (value - mean) * (value - mean)).sum() / (all.size() - 1))
        / mean;
  }

  public DoubleStream values(String key) {
    return all.stream().mapToDouble(run -> run.get(key));
  }

  /** The items of a per-request array, in the runs that have it. */
  public Stream<JsonNode> requests(String key) {
    return all.stream()
        .map(run -> run.json.path(key))
        .flatMap(items -> IntStream.range(0, items.size()).mapToObj(items::get));
  }

  /** The point with the highest median. */
  public RawRuns highest(String key) {
    return Collections.max(points(), Comparator.comparingDouble(point -> point.median(key)));
  }

  /** The points whose median is under a limit. */
  public RawRuns under(String key, double limit) {
    return where(run -> at(run.config, run.users()).median(key) < limit);
  }
}
