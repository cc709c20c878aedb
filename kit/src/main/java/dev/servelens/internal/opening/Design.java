package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Says what kind of experiment a study is, what it varied, and whether it was repeated. */
final class Design {
  private static final int MOST_NAMED = 3;

  private Design() {}

  static Message of(StudyDesign design) {
    List<Message> factors =
        design.factors().stream()
            .filter(name -> !Setting.isVariant(name))
            .limit(MOST_NAMED)
            .map(Setting::label)
            .toList();
    List<Message> steps = new ArrayList<>();
    design.ladders().stream()
        .map(Ladder::axis)
        .distinct()
        .limit(MOST_NAMED)
        .map(Setting::label)
        .forEach(steps::add);
    IntSummaryStatistics repeats =
        design.points().stream().mapToInt(cell -> cell.repeats().size()).summaryStatistics();
    long repeated = design.points().stream().filter(cell -> cell.repeats().size() > 1).count();
    String runs =
        repeats.getMax() == 1
            ? "single"
            : repeats.getMin() == repeats.getMax()
                ? "even"
                : 2 * repeated < repeats.getCount() ? "few" : "most";
    StudyDesign.Kind kind = design.kind();
    return Message.of("opening.design")
        .with(
            "kind",
            Message.of("opening.kind." + kind.name().toLowerCase(Locale.ROOT))
                .with(
                    "factors",
                    factors.isEmpty()
                        ? Phrases.NOTHING
                        : Message.of("opening.scope").with("conditions", factors))
                .with("count", design.compared())
                .with("points", design.points().size()))
        .with(
            "steps",
            steps.isEmpty() ? Phrases.NOTHING : Message.of("opening.steps").with("steps", steps))
        .with("runs", Message.of("opening.runs." + runs).with("count", repeats.getMax()));
  }

  /** The first and the last run of a series, as measured. */
  static Optional<Answer> series(Dataset data, StudyDesign design, Phrases phrases) {
    List<BenchRun> runs = design.series();
    if (runs.isEmpty()) {
      return Optional.empty();
    }
    BenchRun first = runs.get(0);
    BenchRun last = runs.get(runs.size() - 1);
    Cell cell =
        design.points().stream()
            .filter(each -> each.repeats().contains(last))
            .findFirst()
            .orElseThrow();
    Gauge gauge = Field.speedOf(List.of(cell));
    Quantity from = gauge.read(first).orElse(null);
    Quantity to = gauge.read(last).orElse(null);
    if (from == null || to == null || from.value() <= 0) {
      return Optional.empty();
    }
    Message text =
        Message.of("opening.series")
            .with("measure", Phrases.name(gauge, cell))
            .with("config", data.configOf(last))
            .with("where", phrases.scope(cell, "", Settings.EMPTY))
            .with("from", from)
            .with("first", StudyDesign.day(first).orElseThrow().toString())
            .with("to", to)
            .with("last", StudyDesign.day(last).orElseThrow().toString())
            .with("change", Phrases.change(to.value() / from.value() - 1))
            .with("count", runs.size());
    return Optional.of(new Answer(text, 1, gauge, List.of()));
  }
}
