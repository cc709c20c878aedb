package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks of what happened to a run's requests: failures, their number, lengths and endings. */
record RequestChecks(Dataset data, ServerView server) {
  private static final Pattern CUT_OFF = Pattern.compile("(?i)length|max_tokens|limit");
  private static final double NEARLY_ALL = 0.98;
  private static final double TEMPLATE_TOKENS = 40;

  Stream<Doubt> findings() {
    return Stream.of(failures(), fewRequests(), lengths(), truncation(), reasoning())
        .flatMap(Function.identity());
  }

  private Stream<Doubt> failures() {
    Cases failed = new Cases("failed_run", Doubt.Severity.ERROR, Performance.ALL);
    Cases partial = new Cases("failed_requests", Doubt.Severity.WARNING, Performance.ALL);
    Cases slight = new Cases("few_failed_requests", Doubt.Severity.INFO);
    Set<String> disowned =
        data.facts(Doubt.class).stream()
            .filter(each -> each.code().equals(Doubt.INVALID))
            .flatMap(each -> each.runs().stream())
            .collect(Collectors.toSet());
    for (BenchRun run : data.runs()) {
      double share = 1 - Derived.value(run, Metric.SUCCESS_RATE);
      if (run.status() == BenchRun.Status.FAILED && !disowned.contains(run.id())) {
        failed.add(
            run,
            0,
            Message.of(
                Derived.value(run, Metric.COMPLETED_REQUESTS) > 0
                    ? "pasted.no_token"
                    : "validity.failed_run"));
      } else if (run.status() == BenchRun.Status.PARTIAL && !(share > 0)) {
        partial.add(run, 0, Message.of("validity.failed_requests.uncounted"));
      } else if (run.status() == BenchRun.Status.PARTIAL) {
        (share > Threshold.FAILED_SHARE.in(data.wishes()) ? partial : slight)
            .add(run, share, failed(run, share));
      }
    }
    return Stream.of(failed.finding(), partial.finding(), slight.finding())
        .flatMap(Function.identity());
  }

  private static Message failed(BenchRun run, double share) {
    double completed = Derived.value(run, Metric.COMPLETED_REQUESTS);
    double sent = completed + Derived.value(run, Metric.FAILED_REQUESTS);
    return sent > completed
        ? Message.of("validity.failed_requests.counted")
            .with("share", share)
            .with("completed", completed)
            .with("sent", sent)
        : Message.of("validity.failed_requests").with("share", share);
  }

  /** It is a warning only when a target rests on such a percentile: tools print p99 unasked. */
  private Stream<Doubt> fewRequests() {
    Set<Measure> targeted =
        Target.all(data.wishes()).stream().map(Target::measure).collect(Collectors.toSet());
    Cases quoted = new Cases("few_requests", Doubt.Severity.INFO);
    Cases decisive = new Cases("few_requests_for_target", Doubt.Severity.WARNING);
    for (BenchRun run : data.runs()) {
      double requests =
          run.value(Metric.COMPLETED_REQUESTS)
              .orElse(run.settings().number(Setting.NUM_PROMPTS).orElse(Double.NaN));
      for (Figure figure : run.figures()) {
        double needed = requestsNeeded(figure);
        if (requests < needed) {
          (targeted.contains(figure.measure()) ? decisive : quoted)
              .add(
                  run,
                  needed / requests,
                  Message.of("validity.few_requests")
                      .with("measure", figure.measure())
                      .with("value", figure.quantity())
                      .with("requests", requests)
                      .with("needed", needed));
        }
      }
    }
    return Stream.concat(decisive.finding(), quoted.finding());
  }

  /** ITL is pooled over tokens, so the number of requests does not limit it. */
  private double requestsNeeded(Figure figure) {
    if (figure.metric().equals(Metric.ITL_MS) || !Performance.ALL.contains(figure.metric())) {
      return 0;
    }
    double rank = figure.stat().rank().orElse(50);
    double tail = (figure.metric().direction() == Direction.LOWER ? 100 - rank : rank) / 100;
    return tail > 0 && tail < 0.5
        ? (double) Math.round(Threshold.TAIL_REQUESTS.in(data.wishes()) / tail)
        : 0;
  }

  /** Lengths that are off alike in all runs leave their comparison fair, and are only a note. */
  private Stream<Doubt> lengths() {
    Cases differ = new Cases("lengths_differ", Doubt.Severity.INFO);
    Cases unequal = new Cases("lengths_unequal", Doubt.Severity.WARNING);
    List<BenchRun> clean =
        data.runs().stream().filter(run -> run.status() == BenchRun.Status.OK).toList();
    for (List<BenchRun> rivals :
        Performance.grouped(
            clean,
            run ->
                List.of(
                    run.tool(),
                    run.settings()
                        .only(
                            name ->
                                name.equals(Setting.MODEL)
                                    || Setting.partOf(name) == Setting.Part.WORKLOAD
                                    || Setting.partOf(name) == Setting.Part.LOAD)
                        .values()))) {
      lengths(rivals, Setting.INPUT_LEN, Metric.INPUT_TOKENS, differ, unequal);
      lengths(rivals, Setting.OUTPUT_LEN, Metric.OUTPUT_TOKENS, differ, unequal);
    }
    return Stream.concat(unequal.finding(), differ.finding());
  }

  private void lengths(
      List<BenchRun> rivals, String setting, Metric tokens, Cases differ, Cases unequal) {
    ToDoubleFunction<BenchRun> real = run -> Derived.perRequest(run, tokens);
    List<BenchRun> runs =
        rivals.stream()
            .filter(run -> asked(run, setting) > 0 && real.applyAsDouble(run) > 0)
            .sorted(Comparator.comparingDouble(real))
            .toList();
    for (BenchRun run : runs) {
      double gap = gap(real.applyAsDouble(run), asked(run, setting));
      if (gap > Threshold.LENGTH_GAP.in(data.wishes())) {
        differ.add(
            run,
            gap,
            Message.of("validity.lengths_differ")
                .with("setting", Setting.label(setting))
                .with("real", Quantity.of(real.applyAsDouble(run), Unit.TOKENS))
                .with("asked", Quantity.of(asked(run, setting), Unit.TOKENS)));
      }
    }
    if (runs.size() > 1) {
      BenchRun least = runs.get(0);
      BenchRun most = runs.get(runs.size() - 1);
      double gap = gap(real.applyAsDouble(least), real.applyAsDouble(most));
      if (gap > Threshold.LENGTH_GAP.in(data.wishes())
          && !data.configOf(least).equals(data.configOf(most))) {
        unequal.add(
            List.of(least, most),
            gap,
            Message.of("validity.lengths_unequal")
                .with("setting", Setting.label(setting))
                .with("a", data.configOf(least))
                .with("b", data.configOf(most))
                .with("least", Quantity.of(real.applyAsDouble(least), Unit.TOKENS))
                .with("most", Quantity.of(real.applyAsDouble(most), Unit.TOKENS)),
            List.of(least.origin(), most.origin()));
      }
    }
  }

  /** The relative gap; none for the few tokens that a chat template adds. */
  private static double gap(double real, double meant) {
    return Math.abs(real - meant) > TEMPLATE_TOKENS ? Math.abs(real / meant - 1) : 0;
  }

  /** The requested length with any prefix, or 0 where none was requested. */
  private static double asked(BenchRun run, String setting) {
    Settings settings = run.settings();
    double own =
        settings.entry(setting).filter(entry -> entry.basis() != Basis.INFERRED).isPresent()
            ? settings.number(setting).orElse(0)
            : 0;
    return own > 0 && setting.equals(Setting.INPUT_LEN)
        ? own
            + Stream.of(Setting.DEPTH, "arg.random_prefix_len", "arg.prefix_len")
                .flatMapToDouble(name -> settings.number(name).stream())
                .sum()
        : own;
  }

  private Stream<Doubt> truncation() {
    Cases cases = new Cases("truncated_answers", Doubt.Severity.WARNING);
    for (BenchRun run : data.runs()) {
      if (!wantsFixedLength(run)) {
        truncation(run.requests(), List.of(run), cases);
      }
    }
    for (Start start : data.starts()) {
      if (server.runsOf(start).stream().noneMatch(RequestChecks::wantsFixedLength)) {
        truncation(start.requests(), server.runsOf(start), cases);
      }
    }
    return cases.finding();
  }

  private void truncation(List<Request> requests, List<BenchRun> runs, Cases cases) {
    List<Request> cut =
        requests.stream().filter(each -> CUT_OFF.matcher(each.finishReason()).matches()).toList();
    double share = cut.size() / (double) requests.size();
    if (share > Threshold.TRUNCATED_SHARE.in(data.wishes())) {
      Origin first = cut.get(0).origin();
      cases.add(
          runs,
          share,
          Message.of("validity.truncated_answers")
              .with("cut", cut.size())
              .with("all", requests.size())
              .with("file", first.file()),
          List.of(first));
    }
  }

  /** A synthetic benchmark runs every answer to the limit on purpose. */
  private static boolean wantsFixedLength(BenchRun run) {
    return run.settings().flag("arg.ignore_eos").orElse(false) || CacheChecks.isRandom(run);
  }

  private Stream<Doubt> reasoning() {
    Cases cases = new Cases("reasoning_used_up", Doubt.Severity.WARNING);
    for (BenchRun run : data.runs()) {
      double budget =
          run.settings()
              .number("arg.reasoning_budget")
              .orElse(run.settings().number(Setting.OUTPUT_LEN).orElse(0));
      double spent = reasoningPerRequest(run);
      if (budget > 0 && spent >= NEARLY_ALL * budget && !wantsFixedLength(run)) {
        cases.add(
            run,
            spent / budget,
            Message.of("validity.reasoning_used_up")
                .with("spent", Quantity.of(spent, Unit.TOKENS))
                .with("budget", Quantity.of(budget, Unit.TOKENS)));
      }
    }
    return cases.finding();
  }

  private static double reasoningPerRequest(BenchRun run) {
    return run.figures().stream()
        .map(Figure::metric)
        .filter(metric -> metric.name().contains("reasoning") && metric.name().contains("token"))
        .mapToDouble(metric -> Derived.perRequest(run, metric))
        .filter(Double::isFinite)
        .findFirst()
        .orElse(Double.NaN);
  }
}
