package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Course;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Tells of the points at which requests failed, which no comparison or course includes. */
final class Losses {
  private static final int MOST_NAMED = 2;

  private final List<Cell> all;
  private final List<Cell> troubled;

  Losses(Dataset data) {
    all = Evidence.of(data).cells();
    troubled = all.stream().filter(cell -> cell.status() != BenchRun.Status.OK).toList();
  }

  /** Whether the ladder went on to rungs at which requests failed. */
  boolean end(Course course) {
    Ladder ladder = course.ladder();
    List<Cell> withLast = new ArrayList<>(troubled);
    withLast.add(course.last());
    return Ladder.along(ladder.axis(), withLast).stream()
        .filter(each -> each.cells().contains(course.last()))
        .flatMap(each -> each.cells().stream())
        .anyMatch(cell -> ladder.rung(cell) > ladder.rung(course.last()));
  }

  /** The points that failed outright, and those that lost some of their requests. */
  Optional<Message> sentence() {
    if (troubled.isEmpty()) {
      return Optional.empty();
    }
    Phrases phrases = new Phrases(all);
    List<Message> sentences = new ArrayList<>();
    List<Cell> failed = having(BenchRun.Status.FAILED);
    if (!failed.isEmpty()) {
      List<Message> firsts =
          Performance.grouped(failed, Cell::config).stream()
              .limit(MOST_NAMED)
              .map(own -> phrases.point(own.get(0)))
              .toList();
      sentences.add(
          counted(firsts.size() < failed.size() ? "opening.failed.some" : "opening.failed", failed)
              .with("points", firsts));
    }
    List<Cell> partial = having(BenchRun.Status.PARTIAL);
    if (!partial.isEmpty()) {
      sentences.add(lost(partial, phrases));
      if (troubled.size() == all.size() && partial.size() > 1) {
        // With no clean point to compare, who lost least is the result.
        partial.stream()
            .filter(cell -> share(cell) > 0)
            .min(Comparator.comparingDouble(Losses::share))
            .ifPresent(
                least ->
                    sentences.add(
                        Message.of("opening.lost.least")
                            .with("point", phrases.point(least))
                            .with("share", share(least))));
      }
    }
    return Optional.of(Message.sentences(sentences));
  }

  private Message lost(List<Cell> partial, Phrases phrases) {
    Gauge speed = Field.speedOf(all);
    ToDoubleFunction<Cell> rate = cell -> speed.read(cell).map(Quantity::value).orElse(0.0);
    Cell fastest = Collections.max(all, Comparator.comparingDouble(rate));
    // The study's highest figure must not go unmentioned for being among them.
    boolean top =
        troubled.size() < all.size()
            && partial.contains(fastest)
            && rate.applyAsDouble(fastest) > 0
            && share(fastest) > 0;
    Cell worst =
        top ? fastest : Collections.max(partial, Comparator.comparingDouble(Losses::share));
    String key = share(worst) > 0 ? "opening.lost" : "opening.lost.uncounted";
    return counted(top ? "opening.lost.top" : key, partial)
        .with("share", share(worst))
        .with("point", phrases.point(worst))
        .with(
            "speed",
            speed
                .read(worst)
                .map(value -> Message.of("opening.scope").with("conditions", value))
                .orElse(Phrases.NOTHING));
  }

  private Message counted(String key, List<Cell> some) {
    return Message.of(key).with("count", some.size()).with("all", all.size());
  }

  private List<Cell> having(BenchRun.Status status) {
    return troubled.stream().filter(cell -> cell.status() == status).toList();
  }

  /** The share of requests that failed; 0 when they were not counted. */
  private static double share(Cell cell) {
    double share = 1 - Derived.value(cell.repeats().get(0), Metric.SUCCESS_RATE);
    return share > 0 ? share : 0;
  }
}
