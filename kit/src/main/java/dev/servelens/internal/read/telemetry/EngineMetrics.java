package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.read.telemetry.MetricsDump.Count;
import dev.servelens.internal.read.telemetry.MetricsDump.Counter;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One scrape of an engine as a {@link MetricsDump} and its measurements. */
final class EngineMetrics {
  static final Pattern PREFIX =
      Pattern.compile("(?<engine>vllm|sglang|llamacpp|lmdeploy|trtllm|tgi)[:_]");
  private static final List<String> CACHE_LABELS =
      List.of("block_size", "enable_prefix_caching", "gpu_memory_utilization");

  private final Source source;
  private final Map<String, List<Exposition>> byName = new HashMap<>();

  private EngineMetrics(Source source, List<Exposition> scrape) {
    this.source = source;
    for (Exposition sample : scrape) {
      Matcher prefix = PREFIX.matcher(sample.name());
      String name =
          prefix.lookingAt() ? sample.name().substring(prefix.end()) : "/" + sample.name();
      byName.computeIfAbsent(name, absent -> new ArrayList<>()).add(sample);
    }
  }

  static Optional<String> engineOf(List<Exposition> scrape) {
    return scrape.stream()
        .map(sample -> PREFIX.matcher(sample.name()))
        .filter(Matcher::lookingAt)
        .findFirst()
        .map(prefix -> Engines.of(prefix.group("engine")));
  }

  static void read(Source source, List<Exposition> scrape, Sink sink) {
    Optional<String> engine = engineOf(scrape);
    if (engine.isEmpty()) {
      return;
    }
    sink.format("prometheus");
    EngineMetrics metrics = new EngineMetrics(source, scrape);
    Settings settings = metrics.settings(engine.get());
    double startedAt =
        metrics.first("/process_start_time_seconds").map(Exposition::value).orElse(Double.NaN);
    MetricsDump dump =
        new MetricsDump(source.origin(0), settings, metrics.counts(engine.get()), startedAt);
    sink.add(dump);
    Stream.concat(dump.figures(MetricsDump.SINCE_START).stream(), metrics.capacity(sink).stream())
        .forEach(figure -> sink.add(new Measurement(figure, Role.RESULT, settings, null)));
  }

  private Map<Counter, Count> counts(String engine) {
    Map<Counter, Count> counts = new EnumMap<>(Counter.class);
    for (Counter counter : Counter.values()) {
      for (String name : counter.names(engine)) {
        List<Exposition> samples = byName.getOrDefault(name, all(name.replace("_total", "")));
        if (!samples.isEmpty()) {
          double sum = samples.stream().mapToDouble(Exposition::value).sum();
          counts.putIfAbsent(counter, new Count(sum, originOf(samples.get(0))));
        }
      }
    }
    return counts;
  }

  private Settings settings(String engine) {
    Settings.Builder settings =
        Settings.builder().put(Setting.ENGINE, engine, Basis.RESULT, source.origin(0));
    List<Exposition> counted = all("prompt_tokens_total");
    List<String> models =
        counted.stream()
            .map(sample -> sample.labels().getOrDefault("model_name", sample.label("name")))
            .distinct()
            .toList();
    if (models.size() == 1) {
      settings.put(Setting.MODEL, models.get(0), Basis.RESULT, originOf(counted.get(0)));
    }
    Exposition info = first("cache_config_info").orElse(null);
    if (info != null) {
      for (String label : CACHE_LABELS) {
        EngineFlags.put(settings, engine, label, info.label(label), Basis.RESULT, originOf(info));
      }
      settings.put(Setting.KV_CACHE_DTYPE, info.label("cache_dtype"), Basis.RESULT, originOf(info));
    }
    first("page_size")
        .ifPresent(
            size -> settings.put(Setting.BLOCK_SIZE, size.value(), Basis.RESULT, originOf(size)));
    first("context_len")
        .ifPresent(
            size ->
                settings.put(Setting.MAX_MODEL_LEN, size.value(), Basis.RESULT, originOf(size)));
    return settings.build();
  }

  /** Per engine: SGLang repeats its gauge for each rank. */
  private Optional<Figure> capacity(Sink sink) {
    Optional<Exposition> gauge =
        all("max_total_num_tokens").stream().filter(sample -> sample.value() > 0).findFirst();
    if (gauge.isPresent()) {
      return Optional.of(capacity(gauge.get().value(), gauge.get()));
    }
    Optional<Exposition> blocks = first("kv_cache_max_blocks").filter(sample -> sample.value() > 0);
    Optional<Exposition> size = first("kv_cache_tokens_per_block");
    if (blocks.isPresent() && size.isPresent()) {
      return Optional.of(
          capacity(blocks.get().value() * size.get().value(), blocks.get()).asDerived());
    }
    return first("cache_config_info")
        .flatMap(info -> capacityOf(info, sink))
        .filter(figure -> figure.value() > 0);
  }

  private Optional<Figure> capacityOf(Exposition info, Sink sink) {
    double stated = number(info, "kv_cache_size_tokens");
    if (stated > 0) {
      return Optional.of(capacity(stated, info));
    }
    boolean windowed = number(info, "sliding_window") > 0 && info.labels().containsKey("engine");
    if (number(info, "mamba_block_size") > 0 || windowed) {
      sink.note(Message.of("gpu.no_capacity"));
      return Optional.empty();
    }
    // With data parallelism every engine's line gives the blocks of all of them.
    long engines =
        all("cache_config_info").stream().map(sample -> sample.label("engine")).distinct().count();
    double blocks = Math.floor(number(info, "num_gpu_blocks") / engines);
    return Optional.of(capacity(blocks * number(info, "block_size"), info).asDerived());
  }

  private Figure capacity(double tokens, Exposition sample) {
    return Figure.of(Metric.KV_CAPACITY_TOKENS, Stat.VALUE, tokens, originOf(sample));
  }

  private static double number(Exposition sample, String label) {
    return Values.normalise(sample.label(label)) instanceof Long number ? number : Double.NaN;
  }

  private List<Exposition> all(String name) {
    return byName.getOrDefault(name, List.of());
  }

  private Optional<Exposition> first(String name) {
    return all(name).stream().findFirst();
  }

  private Origin originOf(Exposition sample) {
    return source.origin(sample.line());
  }
}
