package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Curve;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Pacing;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.read.log.Relief;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks for a load that something other than the server's speed holds back. */
record LoadChecks(Dataset data, ServerView server) {

  /** A shorter wait for the first token may be the prompt's own time. */
  private static final double QUEUED_MS = 10_000;

  /** In a burst that queues, the mean wait is at least this share of the whole run. */
  private static final double QUEUED_SHARE = 0.15;

  Stream<Doubt> findings() {
    return Stream.of(plateau(), queued(), capacity(), preemption()).flatMap(Function.identity());
  }

  static double concurrency(Settings settings) {
    return settings.number(Setting.CONCURRENCY).orElse(Double.NaN);
  }

  /** The cells of each configuration, workload and request rate, by rising concurrency. */
  static List<List<Cell>> sweeps(Dataset data) {
    return Ladder.along(Setting.CONCURRENCY, Evidence.of(data).cells()).stream()
        .map(Ladder::cells)
        .toList();
  }

  /** How many requests all the engines take at once, or NaN. */
  static double sequenceLimit(Settings settings) {
    double each = settings.number(Setting.MAX_NUM_SEQS).orElse(0);
    return each > 0 ? each * engines(settings) : Double.NaN;
  }

  private static double engines(Settings settings) {
    return settings.number(Setting.DP).orElse(1);
  }

  private Stream<Doubt> plateau() {
    Cases cases = new Cases("client_plateau", Doubt.Severity.WARNING);
    for (List<Cell> sweep : sweeps(data)) {
      double top = Pacing.served(sweep.get(sweep.size() - 1));
      List<Cell> flat =
          sweep.stream()
              .filter(cell -> cell.isRateBound(data.wishes()))
              .filter(cell -> top / Pacing.served(cell) - 1 < Threshold.FLAT_GAIN.in(data.wishes()))
              .toList();
      if (flat.size() > 1) {
        Cell first = flat.get(0);
        cases.add(
            flat.stream().flatMap(cell -> cell.runs().stream()).toList(),
            flat.size(),
            Message.of("validity.client_plateau")
                .with("from", concurrency(first.settings()))
                .with("achieved", Pacing.REQUESTS.read(first).orElseThrow())
                .with("rate", first.settings().number(Setting.REQUEST_RATE).orElseThrow()),
            flat.stream().map(cell -> cell.runs().get(0).origin()).toList());
      }
    }
    return cases.finding();
  }

  /**
   * A study that passes the server's limit shows it; one that lies wholly above it shows only a
   * queue.
   */
  private Stream<Doubt> queued() {
    Cases cases = new Cases("queued_throughout", Doubt.Severity.WARNING);
    List<Curve> curves = Evidence.of(data).curves();
    if (curves.stream()
        .flatMap(curve -> curve.cells().stream())
        .allMatch(cell -> isQueued(cell.repeats().get(0)))) {
      for (Curve curve : curves) {
        BenchRun lightest = curve.first().repeats().get(0);
        Quantity wait = firstToken(lightest).orElseThrow().quantity();
        double rate = lightest.settings().number(Setting.REQUEST_RATE).orElseThrow();
        Message seen =
            Double.isFinite(rate)
                ? Message.of("validity.queued_throughout")
                    .with("rate", rate)
                    .with("served", Derived.value(lightest, Metric.REQUESTS_PER_S))
                : Message.of("validity.queued_throughout.burst");
        cases.add(
            curve.runs(),
            -wait.value(),
            seen.with("wait", new Quantity(wait.value() / 1000, Unit.SECONDS, wait.origins()))
                .with("config", curve.config()),
            wait.origins());
      }
    }
    return cases.finding();
  }

  /**
   * Whether the client sent more than was served, with no cap on the requests that it kept open.
   */
  private static boolean isQueued(BenchRun run) {
    double rate = run.settings().number(Setting.REQUEST_RATE).orElse(Double.NaN);
    double wait = firstToken(run).map(Figure::value).orElse(0.0);
    boolean capped =
        run.settings()
            .entry(Setting.CONCURRENCY)
            .filter(cap -> cap.basis() != Basis.INFERRED)
            .isPresent();
    return !capped
        && wait > QUEUED_MS
        && Derived.value(run, Metric.COMPLETED_REQUESTS) > 1
        && rate > 2 * Derived.value(run, Metric.REQUESTS_PER_S)
        && wait / 1000 > QUEUED_SHARE * Derived.value(run, Metric.DURATION_S);
  }

  private static Optional<Figure> firstToken(BenchRun run) {
    return run.figure(Metric.TTFT_MS).or(() -> run.figure(new Measure(Metric.TTFT_MS, Stat.P50)));
  }

  /** In a sweep of the sequence limit, the queue is the effect under test and only a note. */
  private Stream<Doubt> capacity() {
    boolean swept =
        data.whole().runs().stream()
                .flatMapToDouble(run -> run.settings().number(Setting.MAX_NUM_SEQS).stream())
                .distinct()
                .count()
            > 1;
    Cases sequences =
        new Cases("over_sequence_limit", swept ? Doubt.Severity.INFO : Doubt.Severity.WARNING);
    Cases memory = new Cases("over_kv_capacity", Doubt.Severity.WARNING);
    for (BenchRun run : data.runs()) {
      double open = inFlight(run);
      double limit = sequenceLimit(run.settings());
      if (open > limit) {
        double cap = run.settings().number(Setting.CONCURRENCY).orElse(open);
        Message seen =
            Message.of("validity.over_sequence_limit").with("open", open).with("limit", limit);
        sequences.add(
            run, open / limit, seen.with("wanted", Math.ceil(cap / engines(run.settings()))));
      }
      double running = open > limit ? limit : open;
      server
          .ownOrServers(run, Metric.KV_CAPACITY_TOKENS)
          .ifPresent(held -> kv(run, running, held, memory));
    }
    return Stream.concat(
        FlagNames.added(sequences.finding(), Setting.MAX_NUM_SEQS, data), memory.finding());
  }

  /**
   * The cap, unless there were fewer requests or, by Little's law, a finite rate kept fewer open.
   */
  static double inFlight(BenchRun run) {
    Settings settings = run.settings();
    double cap = concurrency(settings);
    if (Double.isFinite(settings.number(Setting.REQUEST_RATE).orElse(Double.NaN))) {
      double open =
          Math.rint(
              Derived.value(run, Metric.REQUESTS_PER_S) * Derived.value(run, Metric.E2E_MS) / 1000);
      cap = open < cap || Double.isNaN(cap) ? open : cap;
    }
    return Math.min(cap, settings.number(Setting.NUM_PROMPTS).orElse(cap));
  }

  private void kv(BenchRun run, double running, Quantity held, Cases cases) {
    double shared = server.cacheHitRate(run).map(Quantity::value).orElse(0.0);
    double each =
        Math.rint(
            length(run, Metric.INPUT_TOKENS, Setting.INPUT_LEN) * (1 - shared)
                + length(run, Metric.OUTPUT_TOKENS, Setting.OUTPUT_LEN));
    double capacity = held.value() * engines(run.settings());
    if (running > 1 && running * each > capacity) {
      cases.add(
          run,
          running * each / capacity,
          Message.of("validity.over_kv_capacity")
              .with("capacity", new Quantity(capacity, Unit.TOKENS, held.origins()))
              .with("open", running)
              .with("each", Quantity.of(each, Unit.TOKENS))
              .with("fit", Math.floor(capacity / each)));
    }
  }

  private static double length(BenchRun run, Metric tokens, String setting) {
    double real = Derived.perRequest(run, tokens);
    return Double.isFinite(real) ? real : run.settings().number(setting).orElse(Double.NaN);
  }

  private Stream<Doubt> preemption() {
    Cases cases = new Cases("preemption", Doubt.Severity.WARNING);
    for (Start start : data.starts()) {
      start
          .figure(Start.PREEMPTIONS)
          .ifPresent(count -> preempted(count, start.settings(), server.runsOf(start), cases));
    }
    for (BenchRun run : data.runs()) {
      run.figure(Start.PREEMPTIONS)
          .ifPresent(count -> preempted(count, run.settings(), List.of(run), cases));
    }
    Validity.looseFigures(data, Start.PREEMPTIONS)
        .forEach(count -> preempted(count, Settings.EMPTY, List.of(), cases));
    return cases.finding();
  }

  private void preempted(Figure count, Settings settings, List<BenchRun> runs, Cases cases) {
    if (count.value() > Threshold.PREEMPTIONS.in(data.wishes())) {
      cases.add(
          runs,
          count.value(),
          Message.of("validity.preemption")
              .with("times", count.value())
              .with("place", count.origin())
              .with("remedy", new Relief(settings).fewerPreemptions()),
          List.of(count.origin()));
    }
  }
}
