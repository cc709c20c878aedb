package dev.servelens.internal.opening;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Draws what an answer says: its rivals along the ladder that they climbed, or else side by side.
 */
final class AnswerChart {
  private static final int MOST_LINES = 8;
  private static final int MOST_BARS = 20;

  private AnswerChart() {}

  /** Empty for an answer about no cells, or about several workloads at once. */
  static Optional<Chart> of(Answer answer, StudyDesign design, Phrases phrases) {
    List<Cell> cells = answer.cells();
    if (cells.size() < 2) {
      return Optional.empty();
    }
    Optional<Ladder> own =
        Stream.concat(
                design.ladders().stream(),
                design.lineups().stream().flatMap(lineup -> lineup.ladder().stream()))
            .filter(ladder -> ladder.cells().containsAll(cells))
            .findFirst();
    if (own.isPresent()) {
      return Optional.of(plot(List.of(own.get()), answer.gauge(), phrases));
    }
    if (cells.stream().map(Cell::config).distinct().count() < cells.size()) {
      return Optional.empty();
    }
    List<Ladder> climbed =
        design.ladders().stream()
            .filter(ladder -> !Collections.disjoint(ladder.cells(), cells))
            .toList();
    return Performance.grouped(climbed, Ladder::axis).stream()
        .filter(ladders -> ladders.size() == cells.size() && ladders.size() <= MOST_LINES)
        .max(Comparator.comparingInt(ladders -> ladders.get(0).cells().size()))
        .map(ladders -> plot(ladders, answer.gauge(), phrases))
        .or(() -> Optional.of(bars(cells, answer.gauge(), phrases)));
  }

  /** Speed beside a latency, one of them the answer's own figure. */
  private static Chart plot(List<Ladder> ladders, Gauge gauge, Phrases phrases) {
    List<Cell> cells = ladders.stream().flatMap(ladder -> ladder.cells().stream()).toList();
    String axis = ladders.get(0).axis();
    Chart.Axis x = Ladder.axis(axis);
    boolean fromZero = ladders.stream().anyMatch(ladder -> ladder.rung(ladder.cells().get(0)) == 0);
    Sketch sketch =
        new Sketch(
            Message.of("opening.chart")
                .with("axis", Setting.label(axis))
                .with("where", phrases.scope(cells.get(0), axis, Settings.EMPTY)),
            fromZero ? new Chart.Axis(x.label(), x.unit()) : x);
    Stream.of(List.of(gauge), Gauges.speeds(cells), Gauges.latencies(cells))
        .flatMap(List::stream)
        .distinct()
        .filter(each -> cells.stream().anyMatch(cell -> Gauges.has(cell, each)))
        .limit(2)
        .forEach(
            each -> {
              List<Chart.Series> lines = lines(ladders, each);
              sketch
                  .panel(
                      null,
                      Ladder.upward(
                          Phrases.name(each, cells.get(0)), each.measure().metric().unit(), lines))
                  .draw(lines);
            });
    return sketch.chart();
  }

  /** A swept setting's line runs through several configurations, so it has no one's name. */
  private static List<Chart.Series> lines(List<Ladder> ladders, Gauge gauge) {
    return Ladder.lines(ladders, gauge).stream()
        .map(
            line ->
                Setting.isOfServer(ladders.get(0).axis())
                    ? new Chart.Series(Message.of("opening.measured"), line.style(), line.dots())
                    : line)
        .toList();
  }

  private static Chart bars(List<Cell> cells, Gauge gauge, Phrases phrases) {
    Message name = Phrases.name(gauge, cells.get(0));
    return new Chart.Bars(
        Message.of("opening.chart.bars")
            .with("measure", name)
            .with("where", phrases.scope(cells.get(0), "", Settings.EMPTY)),
        new Chart.Axis(name, gauge.measure().metric().unit()),
        0,
        cells.stream()
            .limit(MOST_BARS)
            .map(cell -> Ladder.bar(Message.verbatim(cell.config()), cell, gauge))
            .toList());
  }
}
