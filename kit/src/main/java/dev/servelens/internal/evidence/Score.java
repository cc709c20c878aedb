package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.StudyFile;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's weighted sum of metrics, such as {@code 16.8 * output_tps + 2.8 * uncached_input_tps}.
 */
public record Score(String name, List<Term> terms) implements Gauge {
  private static final String NUMBER = "(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,2}+)?+";
  private static final Pattern TERM =
      Pattern.compile(
          "\\s*+(?<sign>[-+])?+\\s*+(?:(?<before>"
              + NUMBER
              + ")\\s*+[*×]?+\\s*+)?+(?<name>[A-Za-z][\\w.:]*+)\\s*+(?:(?<by>[*×/])\\s*+(?<after>"
              + NUMBER
              + ")\\s*+)?+");

  /** One metric and its weight. */
  public record Term(Gauge gauge, double weight) {
    public Measure measure() {
      return gauge.measure();
    }
  }

  public Score {
    terms = List.copyOf(terms);
  }

  /** The scores that the user defined, in their order. */
  public static List<Score> all(Wishes wishes) {
    return wishes.scores().entrySet().stream()
        .map(entry -> parse(entry.getKey(), entry.getValue(), wishes))
        .toList();
  }

  /** The scores of the study file that comes with servelens. */
  public static List<Score> shipped() {
    return Shipped.SCORES;
  }

  /** Reading YAML takes time, so it waits until one of these is asked for. */
  private static final class Shipped {
    static final List<Score> SCORES =
        StudyFile.shipped().wishes().scores().entrySet().stream()
            .map(entry -> sum(entry.getKey(), entry.getValue(), Wishes.NONE))
            .toList();
  }

  /** The user's score of this name, else the metric, else the shipped score. */
  public static Optional<Gauge> named(String name, Wishes wishes) {
    return among(all(wishes), name)
        .map(Gauge.class::cast)
        .or(() -> Derived.parse(name, wishes).map(Gauge::of))
        .or(() -> among(shipped(), name));
  }

  private static Optional<Score> among(List<Score> scores, String name) {
    return scores.stream().filter(score -> score.name.equals(name)).findFirst();
  }

  /** Reads a sum of weighted metrics, or the name of a shipped score. */
  public static Score parse(String name, Stated formula, Wishes wishes) {
    String text = formula.text().strip();
    Optional<Score> named = text.matches("\\w+") ? among(shipped(), text) : Optional.empty();
    return named
        .map(score -> new Score(name, score.terms))
        .orElseGet(() -> sum(name, formula, wishes));
  }

  private static Score sum(String name, Stated formula, Wishes wishes) {
    String text = formula.text();
    Map<Measure, Double> weights = new LinkedHashMap<>();
    Matcher term = TERM.matcher(text);
    int at = 0;
    do {
      if (!term.region(at, text.length()).lookingAt()
          || (at > 0 && term.group("sign") == null)
          || !Double.isFinite(weight(term))) {
        throw new InputException(
            formula.origin(),
            Message.of("judge.score.syntax").with("name", name).with("text", text));
      }
      Measure measure = Derived.required(term.group("name"), formula.origin(), wishes);
      weights.merge(measure, weight(term), Double::sum);
      at = term.end();
    } while (at < text.length());
    List<Term> terms = new ArrayList<>();
    weights.forEach((measure, weight) -> terms.add(new Term(Gauge.of(measure), weight)));
    return new Score(name, terms);
  }

  private static double weight(Matcher term) {
    double before = Double.parseDouble(Objects.requireNonNullElse(term.group("before"), "1"));
    double after = Double.parseDouble(Objects.requireNonNullElse(term.group("after"), "1"));
    double size = "/".equals(term.group("by")) ? before / after : before * after;
    return "-".equals(term.group("sign")) ? -size : size;
  }

  /** The score's name where a metric's is expected. Higher is better. */
  @Override
  public Measure measure() {
    return Measure.of(new Metric(name, Unit.NONE, Direction.HIGHER));
  }

  @Override
  public List<Metric> metrics() {
    return terms.stream().flatMap(term -> term.gauge.metrics().stream()).toList();
  }

  /** Empty when any term is missing: a missing figure is not a zero. */
  @Override
  public Optional<Quantity> read(BenchRun run) {
    return weighted(term -> term.gauge.read(run));
  }

  /** The weighted sum of the terms' medians, so that a spreadsheet can recompute it. */
  @Override
  public Optional<Quantity> read(Cell cell) {
    return weighted(term -> term.gauge.read(cell));
  }

  private Optional<Quantity> weighted(Function<Term, Optional<Quantity>> valueOf) {
    double sum = 0;
    Set<Origin> origins = new LinkedHashSet<>();
    for (Term term : terms) {
      Optional<Quantity> value = valueOf.apply(term);
      if (value.isEmpty()) {
        return Optional.empty();
      }
      sum += term.weight * value.get().value();
      origins.addAll(value.get().origins());
    }
    return Optional.of(new Quantity(sum, Unit.NONE, List.copyOf(origins)));
  }
}
