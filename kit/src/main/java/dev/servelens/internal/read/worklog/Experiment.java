package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The figures that are taken for one run, while they are being gathered. */
final class Experiment {
  private static final int MOST_WORDS_OF_A_REPORT = 10;

  private static final double LONGEST_KERNEL_MS = 5;

  final Statement first;
  final String name;
  final List<Written> members = new ArrayList<>();
  final Map<Measure, Figure> figures = new LinkedHashMap<>();
  Settings settings = Settings.EMPTY;

  Experiment(Statement first, String name) {
    this.first = first;
    this.name = name;
  }

  /** Takes the figure unless its settings differ, or the run has another value for its measure. */
  boolean accept(Written written) {
    Figure held = figures.get(written.figure().measure());
    boolean again =
        held != null && held.agreesWith(written.figure()) && first.form() != Statement.Form.ROW;
    if ((held != null && !again) || differs(written.settings())) {
      return false;
    }
    members.add(written);
    figures.putIfAbsent(written.figure().measure(), written.figure());
    if (!written.settings().names().stream().allMatch(settings::has)) {
      settings = written.settings().toBuilder().putAll(settings).build();
    }
    return true;
  }

  private boolean differs(Settings other) {
    return other.names().stream()
        .anyMatch(
            name -> settings.has(name) && !Objects.equals(settings.value(name), other.value(name)));
  }

  List<Figure> headlines() {
    return figures.values().stream().filter(Likeness::isHeadline).toList();
  }

  boolean isIn(Statement statement) {
    return first.parsed().span().equals(statement.parsed().span());
  }

  /** The run that the table's reader made of these figures, if they are a row's. */
  @Nullable BenchRun row() {
    BenchRun row = first.parsed().run();
    return row != null
            && (row.status() == BenchRun.Status.FAILED
                || members.stream()
                    .anyMatch(
                        member ->
                            row.figures().stream()
                                .anyMatch(own -> own.origin().equals(member.figure().origin()))))
        ? row
        : null;
  }

  /** Whether it is what stands to the left of the arrows in a row. */
  boolean isBefore() {
    return isRow() && members.get(0).claim().stance() == Claim.Stance.BEFORE;
  }

  boolean isRow() {
    return first.form() == Statement.Form.ROW;
  }

  /** Whether it is running text under a heading such as "Analysis". */
  boolean isCommentary() {
    return !isRow() && (first.theme() == Theme.FINDINGS || first.theme() == Theme.NOTES);
  }

  /** How fully it tells of its run; of two accounts the fuller is kept. */
  int fullness() {
    return headlines().stream().mapToInt(Likeness::digits).sum() + (isRow() ? 2 : 0);
  }

  /** Whether it gives a speed as the author's own, however roughly or wordily. */
  boolean isOwnSpeed() {
    return members.get(0).claim().stance() == Claim.Stance.OWN
        && first.form() == Statement.Form.SENTENCE
        && !isCommentary()
        && headlines().stream().anyMatch(figure -> figure.metric().unit() == Unit.TOKENS_PER_S);
  }

  /** Whether it reports a measurement, rather than mentioning a figure in passing. */
  boolean isReport() {
    List<Figure> headlines = headlines();
    Claim.Stance stance = members.get(0).claim().stance();
    if (headlines.isEmpty()
        || stance == Claim.Stance.QUOTED
        || first.form() == Statement.Form.HEADING) {
      return false;
    }
    // No request is answered in the time that a kernel takes.
    if (headlines.stream()
        .allMatch(
            figure ->
                figure.metric().equals(Metric.E2E_MS) && figure.value() < LONGEST_KERNEL_MS)) {
      return false;
    }
    // A round rate of requests, and nothing else, is the load that was offered.
    if (headlines.stream()
            .allMatch(
                figure -> figure.metric().equals(Metric.REQUESTS_PER_S) && figure.rounding() >= 0.5)
        && first.parsed().run() == null) {
      return false;
    }
    if (isCommentary() && first.parsed().has(Sense.ABOUT)) {
      return false;
    }
    boolean placed = members.stream().anyMatch(member -> !member.claim().stated().isEmpty());
    if (isRow() || placed) {
      return true;
    }
    // A lone rough figure at no stated load is a memory, and no measurement.
    if (headlines.size() == 1
        && first.parsed().has(Sense.ABOUT)
        && headlines.get(0).rounding() >= 0.5
        && first.parsed().unknownWords() > 2) {
      return false;
    }
    boolean aside = isCommentary() || stance == Claim.Stance.RIVAL;
    boolean terse = first.parsed().unknownWords() <= MOST_WORDS_OF_A_REPORT;
    return aside
        ? headlines.size() > 1 && terse && stance != Claim.Stance.RIVAL
        : headlines.size() > 1 || terse;
  }
}
