package dev.servelens.internal.check;

import dev.servelens.internal.evidence.LogSample;
import dev.servelens.internal.evidence.Majority;
import dev.servelens.internal.evidence.Noise;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Student;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds a baseline that stands apart while variants that have nothing in common agree. */
final class BaselineChecks {
  private static final int FEWEST_AGREEING = 3;
  private static final double REPEATS_IN_SD = 2.5;
  private static final double CHANCE = 0.01;

  private final Dataset data;
  private final double gap;
  private final String chosen;
  private final Cases unexplained = new Cases("baseline_apart", Finding.Severity.WARNING);
  private final Cases explained = new Cases("baseline_differs", Finding.Severity.WARNING);

  BaselineChecks(Dataset data) {
    this.data = data;
    this.gap = Threshold.BASELINE_GAP.in(data.wishes());
    this.chosen =
        data.wishes().baseline().isPresent()
            ? data.baseline().map(Configuration::name).orElse("")
            : "";
  }

  Stream<Finding> findings() {
    for (List<Point> contest : Performance.grouped(data.points(), Performance::contest)) {
      if (contest.size() > FEWEST_AGREEING) {
        for (Point point : contest) {
          if (point.config().equals(chosen) || Baselines.isNamedSo(point.config())) {
            Performance.leading(point).ifPresent(measure -> check(point, contest, measure));
          }
        }
      }
    }
    return Stream.concat(explained.finding(), unexplained.finding(Performance.ALL));
  }

  private void check(Point baseline, List<Point> contest, Measure measure) {
    List<Point> others =
        contest.stream()
            .filter(point -> !point.config().equals(baseline.config()))
            .filter(point -> !point.clean().isEmpty() && point.median(measure).isPresent())
            .toList();
    double[] values =
        others.stream().mapToDouble(point -> point.median(measure).orElseThrow().value()).toArray();
    Majority agreement = Majority.within(values, gap / 2, FEWEST_AGREEING).orElse(null);
    if (agreement == null || !standsApart(baseline, measure, agreement)) {
      return;
    }
    List<Point> agreeing = agreement.members().stream().map(others::get).toList();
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

  private boolean standsApart(Point baseline, Measure measure, Majority agreement) {
    Noise noise = agreement.noise();
    Noise repeats = Noise.pooled(data.points().stream().map(point -> point.values(measure)));
    double scatter = Student.critical(CHANCE, agreement.members().size() - 1) * noise.sd();
    double least = Math.max(gap, Math.max(scatter, REPEATS_IN_SD * repeats.sd()));
    double[] own = baseline.values(measure);
    return !baseline.clean().isEmpty()
        && LogSample.admits(own)
        && (Arrays.stream(own).allMatch(value -> Math.log(value / agreement.centre()) > least)
            || Arrays.stream(own).allMatch(value -> Math.log(agreement.centre() / value) > least));
  }

  /**
   * Variants that all move one setting, each to its own value, are a sweep that has levelled off.
   * That is a result and no fault.
   */
  private void report(Point baseline, List<Point> agreeing, Message evidence, double gain) {
    List<Settings> servers = agreeing.stream().map(Point::settings).toList();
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
          baseline.runs().stream().map(Run::origin).toList());
    }
  }
}
