package dev.servelens.internal.kv;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers a study's KV caches from its logs, result files, worklogs and metrics dumps. */
public final class Pools {
  private Pools() {}

  /** A pool for each configuration that has a start or a stated capacity. */
  public static List<Pool> of(Dataset data) {
    List<Pool> pools = new ArrayList<>();
    data.configurations().forEach(config -> pools.addAll(of(config)));
    addLooseFigures(data, pools);
    return settleRules(pools);
  }

  /** The baseline configuration's pool if it has a capacity, else the first pool with one. */
  public static Optional<Pool> baseline(Dataset data, List<Pool> pools) {
    String name = data.baseline().map(ServerConfig::name).orElse("");
    return pools.stream()
        .filter(pool -> pool.capacity().isPresent())
        .min(Comparator.comparing(pool -> !pool.config().equals(name)));
  }

  /** A warning when the capacities do not all mean the same thing. */
  public static List<Doubt> findings(List<Pool> pools) {
    Map<List<Object>, Pool> meanings = new LinkedHashMap<>();
    for (Pool pool : pools) {
      CountRule rule = pool.rule();
      if (rule != null) {
        meanings.putIfAbsent(
            List.of(rule, rule == CountRule.CONTEXT ? pool.contextLength() : 0.0), pool);
      }
    }
    if (meanings.size() < 2) {
      return List.of();
    }
    List<Pool> examples = List.copyOf(meanings.values());
    Message message =
        Message.of("kv.finding.meanings")
            .with("examples", examples.stream().map(Pools::meaning).toList());
    return List.of(
        Doubt.of("kv_meanings_differ", Doubt.Severity.WARNING, message)
            .advising(Message.of("kv.finding.meanings.advice"))
            .at(examples.stream().map(pool -> pool.capacity().orElseThrow().origin()).toList()));
  }

  private static Message meaning(Pool pool) {
    Message meaning =
        pool.rule() == CountRule.CONTEXT
            ? Message.of("kv.meaning.context").with("length", pool.contextLength())
            : Message.of(pool.rule() == CountRule.SHARE ? "kv.meaning.share" : "kv.meaning.plain");
    return meaning
        .with("config", pool.config())
        .with("tokens", pool.capacity().orElseThrow().quantity());
  }

  /**
   * A server's own log speaks for its configuration. Written figures seldom come with every
   * setting, so two that differ are two servers and are never pooled.
   */
  private static List<Pool> of(ServerConfig config) {
    List<List<Figure>> logged = new ArrayList<>();
    Map<Double, List<Start>> writtenStarts = new LinkedHashMap<>();
    Map<Double, List<Figure>> written = new LinkedHashMap<>();
    for (Start start : config.starts()) {
      double tokens = start.value(Metric.KV_CAPACITY_TOKENS).orElse(Double.NaN);
      writtenStarts.computeIfAbsent(tokens, key -> new ArrayList<>()).add(start);
      if (start.written()) {
        written.putIfAbsent(tokens, start.figures());
      } else if (!Double.isNaN(tokens)) {
        logged.add(start.figures());
      }
    }
    for (BenchRun run : config.runs()) {
      run.value(Metric.KV_CAPACITY_TOKENS)
          .ifPresent(tokens -> written.putIfAbsent(tokens, run.figures()));
    }
    written.remove(Double.NaN);
    if (!logged.isEmpty()) {
      return List.of(pool(config, logged));
    }
    if (written.size() == 1) {
      return List.of(pool(config, List.copyOf(written.values())));
    }
    if (written.isEmpty()) {
      return config.starts().isEmpty() ? List.of() : List.of(pool(config, List.of()));
    }
    List<Pool> pools = new ArrayList<>();
    for (Map.Entry<Double, List<Figure>> stated : written.entrySet()) {
      List<BenchRun> runs = runsStating(stated.getKey(), config);
      List<Start> starts = writtenStarts.getOrDefault(stated.getKey(), List.of());
      ServerConfig own = new ServerConfig(config.name(), config.settings(), runs, starts);
      pools.add(pool(own, List.of(stated.getValue())));
    }
    return pools;
  }

  private static List<BenchRun> runsStating(double tokens, ServerConfig config) {
    return config.runs().stream()
        .filter(run -> run.value(Metric.KV_CAPACITY_TOKENS).orElse(Double.NaN) == tokens)
        .toList();
  }

  /** Each list of {@code stated} holds a capacity. */
  private static Pool pool(ServerConfig config, List<List<Figure>> stated) {
    List<List<Figure>> sorted = new ArrayList<>(stated);
    sorted.sort(Comparator.comparingDouble(figures -> capacity(figures).value()));
    List<Figure> typical =
        sorted.isEmpty()
            ? config.starts().get(config.starts().size() - 1).figures()
            : sorted.get((sorted.size() - 1) / 2);
    OptionalDouble concurrency =
        Figure.among(typical, Start.MAX_CONCURRENCY).stream()
            .mapToDouble(Figure::value)
            .findFirst();
    return new Pool(
        config.name(),
        config.settings(),
        config.starts(),
        config.runs(),
        sorted.stream().map(Pools::capacity).toList(),
        typical,
        sorted.isEmpty()
            ? null
            : CountRules.of(capacity(typical), concurrency, config.settings()).orElse(null));
  }

  private static Figure capacity(List<Figure> figures) {
    return Figure.among(figures, Metric.KV_CAPACITY_TOKENS).orElseThrow();
  }

  /** Capacities that belong to no start or run, as in a metrics dump that has no log beside it. */
  private static void addLooseFigures(Dataset data, List<Pool> pools) {
    Set<String> covered = new HashSet<>();
    pools.forEach(pool -> pool.capacities().forEach(each -> covered.add(each.origin().file())));
    boolean logged = data.starts().stream().anyMatch(start -> !start.written());
    Set<Double> seen = new HashSet<>();
    pools.forEach(pool -> seen.add(pool.tokens()));
    for (Measurement loose : logged ? List.<Measurement>of() : data.facts(Measurement.class)) {
      Figure figure = loose.figure();
      if (figure.metric().equals(Metric.KV_CAPACITY_TOKENS)
          && loose.role() == Role.RESULT
          && !covered.contains(figure.origin().file())
          && seen.add(figure.value())) {
        Settings server = loose.settings().only(Setting.Part.SERVER);
        pools.add(
            pool(
                new ServerConfig(figure.origin().toString(), server, List.of(), List.of()),
                List.of(List.of(figure))));
      }
    }
  }

  /**
   * A context count that happens to fill whole blocks looks plain. Another start of the same model
   * gives it away.
   */
  private static List<Pool> settleRules(List<Pool> pools) {
    Set<String> hybrids =
        pools.stream().filter(Pool::isHybrid).map(Pool::modelName).collect(Collectors.toSet());
    hybrids.remove("");
    return pools.stream()
        .map(
            pool ->
                pool.rule() == CountRule.PLAIN
                        && pool.figure(Start.MAX_CONCURRENCY).isPresent()
                        && hybrids.contains(pool.modelName())
                    ? pool.withRule(CountRule.CONTEXT)
                    : pool)
        .toList();
  }
}
