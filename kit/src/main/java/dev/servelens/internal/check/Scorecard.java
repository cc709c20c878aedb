package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Assignment;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Measure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A study against its targets.
 *
 * @param anyPoint whether one passing point is enough for a GO; otherwise all must pass
 * @param errors the findings and failures that stand against a study that has no targets
 */
public record Scorecard(List<Target> targets, List<Card> cards, boolean anyPoint, int errors) {
  /** Marks every point against the dataset's targets. */
  public static Scorecard of(Dataset data, List<Finding> findings, boolean anyPoint) {
    List<Target> targets = Target.all(data.wishes());
    long errors =
        findings.stream().filter(finding -> finding.severity() == Finding.Severity.ERROR).count()
            + data.starts().stream().filter(start -> stands(start, data)).count();
    return new Scorecard(
        targets,
        targets.isEmpty() ? List.of() : new Marker(data, targets).cards(),
        anyPoint,
        (int) errors);
  }

  /** Targets and scores as typed. A score is {@code name=formula}, or the built-in one's name. */
  public static Wishes wishes(List<String> targets, List<String> scores) {
    Map<String, Stated> formulas = new LinkedHashMap<>();
    for (String text : scores) {
      Assignment score =
          text.equals(Score.WEIGHTED_TPS)
              ? new Assignment(text, text)
              : Assignment.parse("--score", text);
      formulas.put(score.name(), Stated.typed(score.value()));
    }
    return new Wishes(
        targets.stream().map(Stated::typed).toList(),
        formulas,
        Map.of(),
        Optional.empty(),
        OptionalDouble.empty(),
        "",
        Optional.empty(),
        List.of());
  }

  /** A failed start among others that served is a setting that was tried, and spoils nothing. */
  private static boolean stands(Start start, Dataset data) {
    return start.outcome() == Start.Outcome.CRASHED
        || (start.failure() != null
            && data.configurations().stream().noneMatch(Configuration::works));
  }

  /** With targets but no run there is no data, and so no GO. */
  public boolean isGo() {
    if (targets.isEmpty()) {
      return errors == 0;
    }
    return anyPoint ? !passing().isEmpty() : !cards.isEmpty() && passing().size() == cards.size();
  }

  public List<Card> passing() {
    return cards.stream().filter(Card::passes).toList();
  }

  public List<Headroom> reaches() {
    return Headroom.all(cards);
  }

  /** The fastest passing point of each set that may be ranked. One that lost requests never is. */
  public List<Card> best() {
    List<Card> clean =
        passing().stream().filter(card -> card.point().status() == Run.Status.OK).toList();
    List<Card> best = new ArrayList<>();
    for (List<Card> field : Performance.grouped(clean, card -> Performance.field(card.point()))) {
      Performance.leading(field.get(0).point())
          .map(
              measure ->
                  Collections.max(field, Comparator.comparingDouble(card -> speed(card, measure))))
          .ifPresent(best::add);
    }
    return best;
  }

  private static double speed(Card card, Measure measure) {
    return card.point().median(measure).map(Quantity::value).orElse(0.0);
  }
}
