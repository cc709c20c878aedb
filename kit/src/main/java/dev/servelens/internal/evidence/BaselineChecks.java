package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Finds a baseline that stands apart while variants that have nothing in common agree. */
final class BaselineChecks {
  private static final int FEWEST_AGREEING = 3;
  private static final double REPEATS_IN_SD = 2.5;
  private static final double CHANCE = 0.01;

  private final List<Cell> cells;
  private final double gap;
  private final String chosen;
  private final Cases unexplained =
      new Cases("baseline_apart", Doubt.Severity.WARNING, Performance.ALL);
  private final Cases explained = new Cases("baseline_differs", Doubt.Severity.WARNING);

  BaselineChecks(Dataset data, List<Cell> cells) {
    this.cells = cells;
    this.gap = Threshold.BASELINE_GAP.in(data.wishes());
    this.chosen =
        data.wishes().reference().isPresent()
            ? data.baseline().map(ServerConfig::name).orElse("")
            : "";
  }

  List<Cases> checks() {
    for (List<Cell> contest : Performance.grouped(cells, Cell::contest)) {
      if (contest.size() > FEWEST_AGREEING) {
        for (Cell cell : contest) {
          if (cell.config().equals(chosen) || Baselines.isNamedSo(cell.config())) {
            cell.leading().ifPresent(measure -> check(cell, contest, measure));
          }
        }
      }
    }
    return List.of(explained, unexplained);
  }

  private void check(Cell baseline, List<Cell> contest, Measure measure) {
    List<Cell> others =
        contest.stream()
            .filter(cell -> !cell.config().equals(baseline.config()))
            .filter(cell -> !cell.clean().isEmpty() && cell.median(measure).isPresent())
            .toList();
    double[] values =
        others.stream().mapToDouble(cell -> cell.median(measure).orElseThrow().value()).toArray();
    Majority agreement = Majority.within(values, gap / 2, FEWEST_AGREEING).orElse(null);
    if (agreement == null || !standsApart(baseline, measure, agreement)) {
      return;
    }
    List<Cell> agreeing = agreement.members().stream().map(others::get).toList();
    Quantity own = baseline.median(measure).orElseThrow();
    double gain = agreement.centre() / own.value() - 1;
    Message evidence =
        Message.of("validity.baseline_gap")
            .with("run", baseline.runs().get(0).id())
            .with("load", Performance.describeLoad(baseline.settings()))
            .with("own", own)
            .with("count", agreeing.size())
            .with("centre", Quantity.of(agreement.centre(), own.unit()));
    report(baseline, agreeing, evidence, gain);
  }

  private boolean standsApart(Cell baseline, Measure measure, Majority agreement) {
    Noise noise = agreement.noise();
    Noise repeats = Noise.pooled(cells.stream().map(cell -> cell.values(Gauge.of(measure))));
    double scatter = Student.critical(CHANCE, agreement.members().size() - 1) * noise.sd();
    double least = Math.max(gap, Math.max(scatter, REPEATS_IN_SD * repeats.sd()));
    double[] own = baseline.values(Gauge.of(measure));
    return !baseline.clean().isEmpty()
        && LogSample.admits(own)
        && (Arrays.stream(own).allMatch(value -> Math.log(value / agreement.centre()) > least)
            || Arrays.stream(own).allMatch(value -> Math.log(agreement.centre() / value) > least));
  }

  /**
   * Variants that all move one setting, each to its own value, are a sweep that has levelled off.
   * That is a result and no fault.
   */
  private void report(Cell baseline, List<Cell> agreeing, Message evidence, double gain) {
    List<Settings> servers = agreeing.stream().map(Cell::settings).toList();
    List<String> varying = Settings.varying(servers);
    List<String> alone =
        Settings.varying(List.of(baseline.settings(), servers.get(0))).stream()
            .filter(name -> !name.equals(Setting.VARIANT))
            .filter(
                name ->
                    servers.stream()
                        .noneMatch(
                            each ->
                                Objects.equals(each.value(name), baseline.settings().value(name))))
            .toList();
    Settings own =
        baseline.settings().only(name -> alone.contains(name) && !varying.contains(name));
    if (!own.isEmpty()) {
      explained.add(
          baseline.runs(),
          Math.abs(gain),
          Message.of("validity.baseline_differs")
              .with("evidence", evidence)
              .with("settings", own)
              .with("gain", gain),
          own.entries().values().stream()
              .map(Settings.Entry::origin)
              .filter(Origin::isKnown)
              .toList());
    } else if (alone.isEmpty()) {
      unexplained.add(
          baseline.runs(),
          Math.abs(gain),
          Message.of("validity.baseline_apart").with("evidence", evidence).with("gain", gain),
          baseline.runs().stream().map(BenchRun::origin).toList());
    }
  }
}
