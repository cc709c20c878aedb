package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Baselined;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Summarised;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.tables.RunTables;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a metric of the user's for every run. */
public final class Derivation {
  private static final Pattern NAMED =
      Pattern.compile(
          "\\s*+(?<name>[\\p{L}_][\\p{L}\\w.]{0,79}+)\\s*+(?:[(（](?<unit>[^()]{1,60})[)）])?\\s*+");

  /** A unit that is none of these stays in the metric's label. */
  private static final Map<String, Unit> UNITS =
      Map.of(
          "tok/s",
          Unit.TOKENS_PER_S,
          "req/s",
          Unit.REQUESTS_PER_S,
          "ms",
          Unit.MS,
          "s",
          Unit.SECONDS,
          "tokens",
          Unit.TOKENS,
          "GiB",
          Unit.GIB,
          "W",
          Unit.WATTS,
          "J",
          Unit.JOULES,
          "share",
          Unit.SHARE);

  private record Worked(RunView view, double value) {}

  private Derivation() {}

  /** The name in a text such as {@code "price (USD)"}. */
  public static String nameIn(String text) {
    return parts(text).group("name");
  }

  private static Matcher parts(String text) {
    Matcher parts = NAMED.matcher(text);
    if (!parts.matches()) {
      throw new InputException(Message.of("shape.bad_name").with("name", text));
    }
    return parts;
  }

  public static Dataset of(Dataset data, String named, String formula) {
    Expression expression = Expression.parse(formula);
    expression.names().forEach(Variables.of(data)::required);
    return of(data, named, run -> expression.value(run::number), true);
  }

  /**
   * A run for which the function gives no finite number lacks the metric, and a remark says why.
   *
   * @param needed whether it is an error that no run has it
   */
  public static Dataset of(
      Dataset data, String named, ToDoubleFunction<RunView> function, boolean needed) {
    String name = nameIn(named);
    requireFree(data, name);
    Map<String, Worked> worked = work(data, function);
    List<Worked> selected =
        data.runs().stream().map(run -> worked.get(run.id())).filter(Objects::nonNull).toList();
    List<Worked> whole = selected.stream().filter(each -> Double.isFinite(each.value)).toList();
    List<Worked> lacking =
        selected.stream()
            .filter(
                each ->
                    !Double.isFinite(each.value)
                        && each.view.run().status() != BenchRun.Status.FAILED)
            .toList();
    if (needed && whole.isEmpty()) {
      Remarks.requireRuns(data);
      throw new InputException(why(name, selected));
    }
    Metric metric =
        Metric.parse(name)
            .or(() -> Measure.parse(name).map(Measure::metric))
            .orElseGet(() -> metric(named, whole, function));
    Measure measure = Measure.parse(name).orElse(Measure.of(metric));
    List<Doubt> remarks =
        lacking.isEmpty()
            ? List.of()
            : List.of(
                Remarks.of(Remarks.NOT_DERIVED, why(name, lacking))
                    .about(lacking.stream().map(each -> each.view.run()).toList()));
    return adding(
        data,
        measure,
        run ->
            Optional.ofNullable(worked.get(run.id()))
                .filter(each -> Double.isFinite(each.value))
                .map(each -> figure(measure, each)),
        remarks);
  }

  /** The study with one more figure in its runs, in place of an earlier one of the user's. */
  static Dataset adding(
      Dataset data,
      Measure measure,
      Function<BenchRun, Optional<Figure>> figure,
      List<? extends Fact> more) {
    Metric metric = measure.metric();
    List<Metric> own = new ArrayList<>(data.wishes().metrics());
    own.remove(metric);
    if (Metric.parse(metric.name()).isEmpty()) {
      own.add(metric);
    }
    return data.rewritten(
        fact -> {
          if (fact instanceof BenchRun run) {
            return run.withFigures(
                Stream.concat(
                        run.figures().stream().filter(each -> !each.measure().equals(measure)),
                        figure.apply(run).stream())
                    .toList());
          }
          if (fact instanceof Summarised summary) {
            return summary.without(metric.name());
          }
          return fact instanceof Baselined ratio && ratio.metric().equals(metric.name())
              ? null
              : fact;
        },
        more,
        data.wishes().withMetrics(own));
  }

  /** What a file states is never overwritten. */
  static void requireFree(Dataset data, String name) {
    RunFields fields = RunFields.of(data);
    boolean own = data.wishes().metrics().stream().anyMatch(metric -> metric.name().equals(name));
    boolean taken =
        Setting.isValid(name)
            || fields.stated().contains(name)
            || RunTables.FIXED.contains(name)
            || data.wishes().scores().containsKey(name);
    if (taken && !own) {
      throw new InputException(Message.of("shape.taken").with("name", name));
    }
  }

  /** Runs outside the selection lend their noise, but the user's code was not written for them. */
  private static Map<String, Worked> work(Dataset data, ToDoubleFunction<RunView> function) {
    Set<String> selected = new HashSet<>(Columns.ids(data.runs()));
    Map<String, Worked> worked = new HashMap<>();
    for (BenchRun run : data.whole().runs()) {
      RunView view = new RunView(data, run);
      worked.put(
          run.id(),
          new Worked(
              view,
              selected.contains(run.id()) ? function.applyAsDouble(view) : tried(function, view)));
    }
    return worked;
  }

  private static double tried(ToDoubleFunction<RunView> function, RunView view) {
    try {
      return function.applyAsDouble(view);
    } catch (RuntimeException unsuited) {
      return Double.NaN;
    }
  }

  private static Message why(String name, List<Worked> lacking) {
    List<String> missing =
        lacking.stream()
            .flatMap(
                each ->
                    each.view.asked().stream()
                        .filter(variable -> variable.of(each.view.run()).isEmpty()))
            .map(Variable::name)
            .distinct()
            .toList();
    return Message.of(missing.isEmpty() ? "shape.not_finite" : "shape.not_derived")
        .with("name", name)
        .with("count", lacking.size())
        .with("missing", missing);
  }

  /** The unit in a label such as {@code price (USD)}; empty if there is none. */
  public static String unitIn(String label) {
    Matcher parts = NAMED.matcher(label);
    return parts.matches() ? Objects.requireNonNullElse(parts.group("unit"), "").strip() : "";
  }

  private static Metric metric(
      String named, List<Worked> worked, ToDoubleFunction<RunView> function) {
    String name = nameIn(named);
    String written = unitIn(named);
    List<Metric> basis =
        worked.stream()
            .flatMap(each -> each.view.asked().stream())
            .distinct()
            .flatMap(variable -> variable.figure().stream())
            .flatMap(gauge -> gauge.metrics().stream())
            .distinct()
            .toList();
    Unit unit = UNITS.getOrDefault(written, Unit.NONE);
    Message title =
        unit == Unit.NONE && !written.isEmpty()
            ? Message.verbatim(name + " (" + written + ")")
            : null;
    return new Metric(name, unit, direction(worked, function), basis, title);
  }

  /** It is better the way that it moves when the figures behind it improve, if they all agree. */
  private static Direction direction(List<Worked> worked, ToDoubleFunction<RunView> function) {
    Set<Double> moves = new HashSet<>();
    for (Worked each : worked) {
      for (Variable variable : each.view.asked()) {
        variable
            .figure()
            .filter(gauge -> gauge.measure().metric().direction() != Direction.NEITHER)
            .ifPresent(
                gauge ->
                    moves.add(
                        gauge.sign()
                            * Math.signum(
                                each.view.number(variable.name())
                                    * (tried(function, each.view.raising(variable))
                                        - each.value))));
      }
    }
    boolean rises = moves.contains(1.0);
    return rises == moves.contains(-1.0)
        ? Direction.NEITHER
        : rises ? Direction.HIGHER : Direction.LOWER;
  }

  /** It has the place of the first figure behind it, and is defined as that is. */
  private static Figure figure(Measure measure, Worked worked) {
    BenchRun run = worked.view.run();
    List<Gauge> read =
        worked.view.asked().stream().flatMap(variable -> variable.figure().stream()).toList();
    Origin origin =
        read.stream()
            .flatMap(gauge -> gauge.read(run).stream())
            .flatMap(each -> each.origins().stream())
            .findFirst()
            .orElse(run.origin());
    String definition =
        read.stream()
            .flatMap(gauge -> run.figure(gauge.measure()).stream())
            .map(Figure::definition)
            .findFirst()
            .orElse("");
    return Figure.of(measure.metric(), measure.stat(), worked.value, origin)
        .definedAs(definition)
        .asDerived();
  }
}
