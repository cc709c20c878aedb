package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells apart the workloads and loads that no file states and that the runs' own figures show to
 * differ.
 */
final class UnstatedWork {
  private static final double SAME_LENGTH = 1.02;
  private static final int ROUND_LENGTH = 16;
  private static final double OTHER_SIZE = 1.5;
  private static final double FAR_OTHER_SIZE = 3;
  private static final double OTHER_SPEED = 1.2;
  private static final double LEAST_SHARE_UNDER_WAY = 0.4;
  private static final MathContext ROUGHLY = new MathContext(2);

  private final Map<String, BenchRun> runs = new LinkedHashMap<>();

  private UnstatedWork(List<Fact> facts) {
    Facts.of(BenchRun.class, facts).stream()
        .filter(run -> !run.isWritten())
        .forEach(run -> runs.put(run.id(), run));
  }

  /** Lengths that only some runs of a workload happen to show must not split it. */
  static List<Fact> evenLengths(List<Fact> facts) {
    UnstatedWork work = new UnstatedWork(facts);
    work.round(Setting.INPUT_LEN);
    work.round(Setting.OUTPUT_LEN);
    work.even(Setting.INPUT_LEN, RequestSizes::prompt);
    work.even(Setting.OUTPUT_LEN, RequestSizes::answer);
    return work.rewritten(facts);
  }

  static List<Fact> tellApart(List<Fact> facts, Places places) {
    UnstatedWork work = new UnstatedWork(facts);
    work.bursts();
    work.filledServers();
    work.bySize(Setting.INPUT_LEN, "arg.prompt_tokens", RequestSizes::prompt);
    work.bySize(Setting.INPUT_LEN, "arg.prompt_and_answer_tokens", RequestSizes::whole);
    work.byFile(places);
    return work.rewritten(facts);
  }

  private List<Fact> rewritten(List<Fact> facts) {
    return Facts.changing(BenchRun.class, facts, run -> runs.getOrDefault(run.id(), run));
  }

  /** Lengths a few tokens apart were counted and not chosen; the roundest stands for them. */
  private void round(String length) {
    ToDoubleFunction<BenchRun> stated =
        run ->
            run.settings().entry(length).filter(entry -> entry.basis() != Basis.USER).isPresent()
                ? run.settings().number(length).orElse(0)
                : 0;
    for (List<BenchRun> alike :
        RequestSizes.alike(List.copyOf(runs.values()), stated, SAME_LENGTH)) {
      List<Long> values =
          alike.stream().map(run -> (long) stated.applyAsDouble(run)).distinct().toList();
      long roundest = Collections.max(values, Comparator.comparingInt(Long::numberOfTrailingZeros));
      if (values.get(values.size() - 1) <= values.get(0) * SAME_LENGTH
          && values.stream().filter(value -> value % ROUND_LENGTH == 0).count() < 2) {
        for (BenchRun run :
            alike.stream().filter(run -> (long) stated.applyAsDouble(run) != roundest).toList()) {
          Message reason =
              Message.of("join.inferred.near").with("tokens", (long) stated.applyAsDouble(run));
          change(
              run,
              settings -> settings.remove(length).infer(length, roundest, reason, run.origin()));
        }
      }
    }
  }

  private void even(String length, ToDoubleFunction<BenchRun> size) {
    Predicate<BenchRun> isOpen =
        run ->
            run.settings().entry(length).filter(entry -> entry.basis() != Basis.INFERRED).isEmpty();
    Function<BenchRun, Object> rest =
        run ->
            run.settings()
                .only(Setting.Part.WORKLOAD)
                .only(
                    name ->
                        !name.equals(length)
                            && (length.equals(Setting.OUTPUT_LEN)
                                || !name.equals(Setting.OUTPUT_LEN)))
                .values();
    for (List<BenchRun> workload : grouped(runs.values().stream().filter(isOpen).toList(), rest)) {
      for (List<BenchRun> alike : RequestSizes.alike(workload, size, OTHER_SIZE)) {
        List<Settings.Entry> inferred =
            alike.stream().flatMap(run -> run.settings().entry(length).stream()).toList();
        if (inferred.size() < alike.size()
            && inferred.stream().map(Settings.Entry::value).distinct().count() == 1) {
          boolean close =
              size.applyAsDouble(alike.get(alike.size() - 1))
                  < size.applyAsDouble(alike.get(0)) * 1.1;
          alike.forEach(
              run ->
                  change(
                      run,
                      settings ->
                          close
                              ? settings.put(
                                  length, run.settings().entry(length).orElse(inferred.get(0)))
                              : settings.remove(length)));
        }
      }
    }
  }

  /** A client that keeps just as many requests under way as the server admits has that load. */
  private void filledServers() {
    List<BenchRun> open =
        runs.values().stream().filter(run -> RunIdentity.of(run).load().isEmpty()).toList();
    ToDoubleFunction<BenchRun> limit =
        run -> run.settings().number(Setting.MAX_NUM_SEQS).orElse(Double.NaN);
    if (open.stream().allMatch(run -> RequestSizes.wereUnderWay(run, limit.applyAsDouble(run)))) {
      open.forEach(
          run ->
              infer(
                  run,
                  Setting.CONCURRENCY,
                  limit.applyAsDouble(run),
                  Message.of("join.inferred.filled")));
    }
  }

  /** Where nothing holds requests back, their number is the load. */
  private void bursts() {
    List<BenchRun> open =
        runs.values().stream()
            .filter(
                run ->
                    run.settings().has(Setting.NUM_PROMPTS)
                        && !run.settings().has(Setting.CONCURRENCY))
            .filter(
                run ->
                    !Double.isFinite(
                        run.settings().number(Setting.REQUEST_RATE).orElse(Double.NaN)))
            .toList();
    ToDoubleFunction<BenchRun> sent = run -> run.settings().number(Setting.NUM_PROMPTS).orElse(0);
    boolean varied =
        grouped(open, RunIdentity::of).stream()
            .anyMatch(alike -> RequestSizes.alike(alike, sent, OTHER_SPEED).size() > 1);
    if (varied
        && open.stream()
                    .filter(
                        run ->
                            RequestSizes.underWay(run)
                                >= LEAST_SHARE_UNDER_WAY * sent.applyAsDouble(run))
                    .count()
                * 2
            > open.size()) {
      open.forEach(
          run ->
              infer(
                  run,
                  Setting.CONCURRENCY,
                  sent.applyAsDouble(run),
                  Message.of("join.inferred.burst")));
    }
  }

  /**
   * Few requests may differ much by chance, so a ladder is cut only at a far wider gap than one
   * load is.
   */
  private void bySize(String stated, String setting, ToDoubleFunction<BenchRun> size) {
    List<BenchRun> open =
        runs.values().stream()
            .filter(run -> !run.settings().has(stated) && run.status() == BenchRun.Status.OK)
            .toList();
    for (List<BenchRun> workload : grouped(open, run -> RunIdentity.of(run).workload())) {
      boolean meeting =
          grouped(workload, run -> RunIdentity.of(run).load()).stream()
              .anyMatch(point -> RequestSizes.alike(point, size, OTHER_SIZE).size() > 1);
      List<List<BenchRun>> groups =
          RequestSizes.alike(workload, size, meeting ? OTHER_SIZE : FAR_OTHER_SIZE);
      for (List<BenchRun> alike : groups.size() > 1 ? groups : List.<List<BenchRun>>of()) {
        double usual = size.applyAsDouble(alike.get(alike.size() / 2));
        Message reason = Message.of("join.inferred.size").with("tokens", Math.round(usual));
        alike.forEach(run -> infer(run, setting, BigDecimal.valueOf(usual).round(ROUGHLY), reason));
      }
    }
    followFile(setting);
  }

  /** A run that failed has the workload of the others in its file. */
  private void followFile(String setting) {
    for (List<BenchRun> file : grouped(runs.values(), run -> run.origin().file())) {
      Settings.shared(
              file.stream()
                  .map(run -> run.settings().only(setting::equals))
                  .filter(settings -> !settings.isEmpty())
                  .toList())
          .entry(setting)
          .ifPresent(
              entry -> file.forEach(run -> change(run, settings -> settings.put(setting, entry))));
    }
  }

  /**
   * Tables that each compare several configurations at a load that they do not state, and whose
   * rows of one name lie far apart, were measured at different loads.
   */
  private void byFile(Places places) {
    List<BenchRun> rows =
        grouped(runs.values(), run -> run.origin().file()).stream()
            .filter(file -> grouped(file, run -> RunIdentity.of(run).configuration()).size() > 1)
            .flatMap(List::stream)
            .filter(run -> RunIdentity.of(run).load().isEmpty())
            .toList();
    List<List<BenchRun>> namesakes =
        grouped(rows, RunIdentity::of).stream()
            .filter(alike -> grouped(alike, run -> run.origin().file()).size() > 1)
            .toList();
    if (namesakes.stream().filter(UnstatedWork::lieApart).count() * 2 > namesakes.size()) {
      rows.forEach(
          run ->
              infer(
                  run,
                  "arg.workload_table",
                  places.of(run).stem(),
                  Message.of("join.inferred.table")));
    }
  }

  private static boolean lieApart(List<BenchRun> alike) {
    return Stream.of(Metric.OUTPUT_TPS, Metric.TOTAL_TPS, Metric.REQUESTS_PER_S)
        .map(
            metric ->
                alike.stream()
                    .flatMapToDouble(run -> run.value(metric).stream())
                    .summaryStatistics())
        .anyMatch(speeds -> speeds.getMax() > speeds.getMin() * OTHER_SPEED);
  }

  private void infer(BenchRun run, String setting, Object value, Message reason) {
    change(run, settings -> settings.infer(setting, value, reason, run.origin()));
  }

  private void change(BenchRun run, UnaryOperator<Settings.Builder> edit) {
    runs.computeIfPresent(
        run.id(), (id, now) -> now.withSettings(edit.apply(now.settings().toBuilder()).build()));
  }

  private static Collection<List<BenchRun>> grouped(
      Collection<BenchRun> runs, Function<BenchRun, Object> key) {
    return runs.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
