package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The metrics that say how fast a server is, and the load in words. */
public final class Performance {
  /** In the order in which one is chosen to speak for a run. */
  public static final List<Metric> THROUGHPUTS =
      List.of(
          Metric.OUTPUT_TPS,
          Metric.TOTAL_TPS,
          Metric.REQUESTS_PER_S,
          Metric.USER_OUTPUT_TPS,
          Metric.INPUT_TPS);

  public static final List<Metric> LATENCIES =
      List.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.ITL_MS, Metric.E2E_MS);

  /** Throughputs and latencies. */
  public static final Set<Metric> ALL =
      Stream.concat(THROUGHPUTS.stream(), LATENCIES.stream())
          .collect(Collectors.toUnmodifiableSet());

  public static final Measure OUTPUT = Measure.of(Metric.OUTPUT_TPS);

  /** The settings that make another system, and not a variant of this one. */
  public static final Set<String> OF_SYSTEM =
      Set.of(Setting.MODEL, Setting.HARDWARE, Setting.ENGINE);

  private Performance() {}

  /** The mean and the median of each metric, in the order in which one is chosen. */
  public static List<Measure> centres(Metric... metrics) {
    return Arrays.stream(metrics)
        .flatMap(metric -> Stream.of(Measure.of(metric), new Measure(metric, Stat.P50)))
        .toList();
  }

  /** The items grouped by a key, in the order in which they came. */
  public static <T> Collection<List<T>> grouped(Collection<T> items, Function<T, Object> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  /** Equal for runs of one tool, workload and load. */
  public static Object point(BenchRun run) {
    RunIdentity identity = RunIdentity.of(run);
    return List.of(identity.point(), identity.method());
  }

  /** The load without an unlimited request rate, which says nothing to a reader. */
  public static Settings shownLoad(Settings settings) {
    return settings
        .only(Setting.Part.LOAD)
        .only(name -> Double.isFinite(settings.number(name).orElse(0)));
  }

  /** The load in words, such as "concurrency 96, 25 requests a second". */
  public static Message describeLoad(Settings settings) {
    List<Message> parts = new ArrayList<>();
    shownLoad(settings)
        .values()
        .forEach((name, value) -> parts.add(Message.of("judge.load." + name).with("n", value)));
    return parts.isEmpty() ? Message.of("judge.load.unstated") : Message.list(parts);
  }
}
