package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Lineup;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a careful reader would say first of a study. Every figure in it is a cell's and every
 * verdict a contrast's; this package only chooses and words them.
 *
 * @param answers the weightiest first
 * @param runs the ids of the runs of the configurations that the answers weigh
 * @param losses where requests failed
 * @param author the conclusion of the folder's own notes
 * @param chart of the first answer, if that can be drawn
 * @param contest the rivals of the first answer that compares some, in a speed or a latency if any
 *     does
 */
public record Opening(
    List<Message> answers,
    Set<String> runs,
    Optional<Message> losses,
    Optional<Message> author,
    Optional<Chart> chart,
    Optional<Contest> contest) {

  /** Configurations at one point, the figure in which they were compared, and what was said. */
  public record Contest(List<Cell> cells, Gauge gauge, Message answer, Optional<Rest> rest) {}

  /** An answer about several rivals, for a reader who has just been given the figures of two. */
  public record Rest(Pair told, Message text) {}

  private static final int MOST = 4;

  /**
   * Say less when unsure: what weighs under this share of the first answer is left to the sections.
   */
  private static final double SLIGHT = 0.3;

  /** The kind of experiment in one sentence; empty when nothing was measured. */
  public static Optional<Message> design(Dataset data) {
    StudyDesign design = StudyDesign.of(data);
    return design.points().isEmpty() ? Optional.empty() : Optional.of(Design.of(design));
  }

  public static Opening of(Dataset data) {
    StudyDesign design = StudyDesign.of(data);
    Phrases phrases = new Phrases(design.points());
    Trends trends = new Trends(data, design, phrases);
    List<Lineup> lineups = trends.unswept();
    Standings standings = new Standings(data, design, lineups, phrases);
    List<Answer> all = new ArrayList<>(standings.answers());
    // A standing in a latency has said that the throughput is the same.
    List<List<Cell>> timed =
        all.stream()
            .filter(each -> Gauges.isLatency(each.gauge()) && each.cells().size() == 2)
            .map(Answer::cells)
            .toList();
    Draws.throughout(design, phrases)
        .map(List::of)
        .orElseGet(() -> Draws.of(lineups, standings.duels(), phrases, design.points().size()))
        .stream()
        .filter(draw -> timed.stream().noneMatch(cells -> cells.containsAll(draw.cells())))
        .forEach(all::add);
    all.addAll(trends.answers());
    Spreads.of(design, phrases).ifPresent(all::add);
    Design.series(data, design, phrases).ifPresent(all::add);
    List<Answer> chosen = new ArrayList<>(weightiest(all));
    chosen.addAll(new Best(data, design, phrases).beside(chosen));
    chosen.sort(Answer.WEIGHTIEST_FIRST);
    Set<Cell> quoted =
        chosen.stream().flatMap(each -> each.cells().stream()).collect(Collectors.toSet());
    Set<String> named =
        Stream.concat(
                quoted.stream(),
                lineups.stream()
                    .filter(lineup -> !Collections.disjoint(quoted, lineup.cells()))
                    .flatMap(lineup -> lineup.cells().stream()))
            .map(Cell::config)
            .collect(Collectors.toSet());
    return new Opening(
        chosen.stream().map(Answer::text).toList(),
        Evidence.of(data).cells().stream()
            .filter(cell -> named.contains(cell.config()))
            .flatMap(cell -> cell.ids().stream())
            .collect(Collectors.toSet()),
        new Losses(data).sentence(),
        AuthorsWord.of(data, design),
        chosen.stream().findFirst().flatMap(first -> AnswerChart.of(first, design, phrases)),
        chosen.stream()
            .filter(
                each ->
                    each.cells().size() > 1
                        && each.cells().stream().map(Cell::config).distinct().count()
                            == each.cells().size())
            .min(Comparator.comparing(each -> each.gauge().equals(Gauges.SCORE)))
            .map(each -> new Contest(each.cells(), each.gauge(), each.text(), each.rest())));
  }

  private static List<Answer> weightiest(List<Answer> all) {
    double least = SLIGHT * all.stream().mapToDouble(Answer::weight).max().orElse(0);
    return all.stream()
        .filter(each -> each.weight() >= least)
        .sorted(Answer.WEIGHTIEST_FIRST)
        .limit(MOST)
        .toList();
  }
}
