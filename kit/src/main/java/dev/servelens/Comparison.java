package dev.servelens;

import dev.servelens.internal.compare.CompareDocument;
import dev.servelens.internal.compare.Compared;
import dev.servelens.internal.compare.Comparisons;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import tech.tablesaw.api.Table;

/**
 * Whether B is better than A, worse, the same within a margin, or not yet known.
 *
 * <pre>{@code
 * var comparison = study.where("max_num_seqs=8").compareWith(study.where("max_num_seqs=32"));
 * comparison.margin(0.05).metrics("output_tps", "ttft_ms_p90").verdicts();
 * }</pre>
 */
public final class Comparison extends Result {
  private final Question question;
  private final Terms terms;
  private final Compared compared;

  /** What is compared, whatever the terms. */
  private record Question(Function<Terms, Compared> answer, Message a, Message b) {}

  private Comparison(Question question, Terms terms, Compared compared) {
    super(() -> CompareDocument.of(compared, question.a, question.b));
    this.question = question;
    this.terms = terms;
    this.compared = compared;
  }

  static Comparison of(Dataset a, Dataset b) {
    return ask(
        new Question(terms -> Comparisons.of(a, b, terms), nameOf(a), nameOf(b)),
        () -> Terms.DEFAULTS);
  }

  /** Every other configuration against the one named or, without a name, the study's baseline. */
  static Comparison withBaseline(Dataset data, Optional<String> name) {
    Configuration base = ServelensException.guard(() -> Comparisons.baseline(data, name));
    return ask(
        new Question(
            terms -> Comparisons.withBaseline(data, base, config -> true, terms),
            Message.verbatim(base.name()),
            Message.of("compare.each_variant")),
        () -> Terms.DEFAULTS);
  }

  private static Message nameOf(Dataset side) {
    return side.whole().equals(side)
        ? Message.verbatim(side.title())
        : Message.of("judge.list")
            .with("items", side.points().stream().map(Point::config).distinct().toList());
  }

  private static Comparison ask(Question question, Supplier<Terms> wanted) {
    return ServelensException.guard(
        () -> {
          Terms terms = wanted.get();
          return new Comparison(question, terms, question.answer.apply(terms));
        });
  }

  /** The same comparison with another margin than 0.03: a smaller change counts as none. */
  public Comparison margin(double share) {
    return ask(question, () -> terms.withMargin(Values.text(share)));
  }

  /** Only these columns of {@code runs}. Fewer metrics give narrower intervals. */
  public Comparison metrics(String... names) {
    return ask(question, () -> terms.withMeasures(List.of(names)));
  }

  /** Pairs runs although these load or workload settings differ, as when they are the question. */
  public Comparison across(String... settings) {
    return ask(question, () -> terms.across(List.of(settings)));
  }

  /**
   * A row per pair and metric: {@code a}, {@code b}, {@code change}, its interval and the verdict.
   */
  public Table verdicts() {
    return table("comparison");
  }

  /** The effective settings that differ between the sides. */
  public Table differences() {
    return table("differences");
  }

  /** The points that have no counterpart on the other side. */
  public Table unpaired() {
    return table("unpaired");
  }

  /** The quality scenarios that were fixed, that regressed, or that both sides fail. */
  public Table scenarios() {
    return table("scenarios");
  }

  /** The changes with their intervals. */
  public Result chart() {
    return new Result(Document.of(CompareDocument.chart(compared)));
  }

  /** Whether something was compared and nothing is worse. An undecided verdict does not fail. */
  public boolean passesGate() {
    return compared.passesGate();
  }
}
