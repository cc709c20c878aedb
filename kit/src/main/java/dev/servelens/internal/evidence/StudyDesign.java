package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Setting;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What kind of experiment a study is: which configurations its author set against each other, and
 * along which numbers the load, the workload or a setting was stepped.
 *
 * @param points the cells that speak for it: clean, and from prose only where nothing better is
 * @param ladders along the load, then along the workload's lengths
 */
public record StudyDesign(List<Cell> points, List<Lineup> lineups, List<Ladder> ladders) {
  /** So many days of measuring, each with a configuration of its own, are a series. */
  private static final int DAYS_OF_A_SERIES = 3;

  /** The design that most of the points belong to. */
  public enum Kind {
    SINGLE,
    /** Several points, no two of which were measured alike. */
    UNMATCHED,
    LADDER,
    WORKLOADS,
    A_B,
    SWEEP,
    ENGINES,
    HARDWARE,
    MODELS,
    VARIANTS,
    SERIES
  }

  public static StudyDesign of(Dataset data) {
    return data.once(StudyDesign.class, StudyDesign::in);
  }

  private static StudyDesign in(Dataset data) {
    List<Cell> clean =
        Evidence.of(data).curves().stream()
            .flatMap(curve -> curve.cells().stream())
            .filter(cell -> cell.status() == BenchRun.Status.OK)
            .toList();
    List<Cell> direct =
        clean.stream().filter(cell -> cell.source() != BenchRun.Kind.PROSE).toList();
    Lanes lanes = Lanes.of(data);
    // A table of baselines says nothing without the candidates that the sentences tell of.
    boolean baselinesAlone =
        direct.stream().allMatch(cell -> isWritten(cell) && lanes.isBaseline(cell));
    List<Cell> points = direct.size() > 1 && !baselinesAlone ? direct : clean;
    List<Ladder> ladders = new ArrayList<>();
    for (String load : Setting.OF_LOAD) {
      for (List<Cell> workload : Workloads.of(points)) {
        ladders.addAll(Ladder.ofOneWorkload(load, workload));
      }
    }
    Factor.among(points).stream()
        .map(Factor::name)
        .filter(name -> Setting.partOf(name) == Setting.Part.WORKLOAD)
        .forEach(name -> ladders.addAll(Ladder.along(name, points)));
    List<Lineup> lineups =
        lanes.areStated()
            ? lanes.all().stream()
                .flatMap(lane -> Lineups.of(points.stream().filter(lane::has).toList()).stream())
                .toList()
            : Lineups.of(points);
    return new StudyDesign(points, lineups, ladders);
  }

  /** How much a cell's word counts: a table in a note is second to the results beside it. */
  public double trust(Cell cell) {
    return isWritten(cell) && !points.stream().allMatch(StudyDesign::isWritten) ? 0.6 : 1;
  }

  private static boolean isWritten(Cell cell) {
    return cell.repeats().get(0).isWritten();
  }

  /** The settings that part the line-ups, the one with the most points first. */
  public List<String> factors() {
    Map<String, Integer> points = new LinkedHashMap<>();
    lineups.forEach(
        lineup ->
            lineup
                .factors()
                .forEach(name -> points.merge(name, lineup.cells().size(), Integer::sum)));
    return points.keySet().stream()
        .sorted(Comparator.comparingInt(name -> -points.getOrDefault(name, 0)))
        .toList();
  }

  /** Whether some configuration is compared in more than one direction at one load. */
  public boolean isGrid() {
    Set<Cell> seen = new HashSet<>();
    return lineups.stream()
        .flatMap(lineup -> lineup.cells().stream())
        .anyMatch(cell -> !seen.add(cell));
  }

  /** A sweep of one system on one workload is a search for its best configuration. */
  public boolean isSearch() {
    int alike =
        Performance.grouped(points, Cell::field).stream().mapToInt(List::size).max().orElse(0);
    return kind() == Kind.SWEEP && 4 * alike > 3 * points.size();
  }

  /** A search among settings whose meaning is known, so that a next run can be named. */
  public boolean isTuning() {
    return isSearch() && factors().stream().allMatch(Setting::isCanonical);
  }

  /** The workloads that one configuration was given at one load, where it was given several. */
  public List<List<Cell>> spreads() {
    List<Cell> each =
        Workloads.of(points).stream()
            .flatMap(
                workload ->
                    Performance.grouped(workload, StudyDesign::station).stream()
                        .map(own -> own.get(0)))
            .toList();
    return Performance.grouped(each, StudyDesign::station).stream()
        .filter(cells -> cells.size() > 1)
        .toList();
  }

  private static Object station(Cell cell) {
    return List.of(cell.config(), cell.tool(), Performance.shownLoad(cell.settings()).values());
  }

  public Kind kind() {
    List<String> factors = factors();
    if (!series().isEmpty()) {
      return Kind.SERIES;
    }
    if (factors.isEmpty()) {
      if (!ladders.isEmpty()) {
        return Kind.LADDER;
      }
      return !spreads().isEmpty()
          ? Kind.WORKLOADS
          : points.size() > 1 ? Kind.UNMATCHED : Kind.SINGLE;
    }
    if (isGrid() || lineups.stream().anyMatch(lineup -> lineup.ladder().isPresent())) {
      return Kind.SWEEP;
    }
    return switch (factors.size() == 1 ? factors.get(0) : Setting.VARIANT) {
      case Setting.ENGINE -> Kind.ENGINES;
      case Setting.HARDWARE -> Kind.HARDWARE;
      case Setting.MODEL -> Kind.MODELS;
      default -> compared() == 2 ? Kind.A_B : Kind.VARIANTS;
    };
  }

  /** How many configurations met another. */
  public long compared() {
    return lineups.stream()
        .flatMap(lineup -> lineup.cells().stream())
        .map(Cell::config)
        .distinct()
        .count();
  }

  /**
   * The runs of one point, or of one point under changing builds, on several days and in their
   * order; empty unless that is most of the study, and nothing else was varied.
   */
  public List<BenchRun> series() {
    if (!ladders.isEmpty()
        || factors().stream().anyMatch(name -> !name.equals(Setting.ENGINE_VERSION))) {
      return List.of();
    }
    List<List<BenchRun>> lines =
        Performance.grouped(
                points,
                cell -> cell.settings().only(name -> !name.equals(Setting.ENGINE_VERSION)).values())
            .stream()
            .map(alike -> alike.stream().flatMap(cell -> cell.repeats().stream()).toList())
            .filter(runs -> runs.stream().allMatch(run -> day(run).isPresent()))
            .filter(
                runs ->
                    runs.stream().map(StudyDesign::day).distinct().count()
                        >= Math.max(DAYS_OF_A_SERIES, runs.size() / 2))
            .toList();
    int inSeries = lines.stream().mapToInt(List::size).sum();
    if (2 * inSeries <= points.stream().mapToInt(cell -> cell.repeats().size()).sum()) {
      return List.of();
    }
    return Collections.max(lines, Comparator.comparingInt(List::size)).stream()
        .sorted(Comparator.comparing(run -> run.time().orElseThrow()))
        .toList();
  }

  /** The day, in UTC, on which a run with a full date was made. */
  public static Optional<LocalDate> day(BenchRun run) {
    return run.time()
        .filter(time -> time.clock() == Moment.Clock.ABSOLUTE)
        .map(time -> LocalDate.ofInstant(time.instant(), ZoneOffset.UTC));
  }
}
