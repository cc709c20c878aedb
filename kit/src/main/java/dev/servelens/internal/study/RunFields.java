package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a name means for a study's runs. Filters, derivations, plots and formulas all ask here. */
public final class RunFields {
  /** What a run has beside its settings and figures, and can be selected by. */
  public static final List<String> OF_RUNS =
      List.of(
          "run",
          "config",
          "label",
          "tool",
          "time",
          "status",
          "file",
          "line",
          "server_file",
          "start",
          "linked_by");

  private static final Pattern LIMITED =
      Pattern.compile("(?<![^\\s,;])[\\p{L}_][\\p{L}\\w.]*+(?=\\s*+(?:[<>≤≥]|$))");

  private final Dataset data;
  private final Set<String> settings = new TreeSet<>(Setting.ORDER);
  private final Map<String, Measure> stated = new LinkedHashMap<>();

  private RunFields(Dataset whole) {
    data = whole;
    Set<Measure> measures = new TreeSet<>();
    for (BenchRun run : whole.runs()) {
      settings.addAll(run.settings().names());
      run.figures().forEach(figure -> measures.add(figure.measure()));
    }
    for (Start start : whole.starts()) {
      settings.addAll(start.settings().names());
      start.figures().forEach(figure -> measures.add(figure.measure()));
    }
    whole.wishes().metrics().forEach(metric -> stated.put(metric.name(), Measure.of(metric)));
    measures.forEach(measure -> stated.putIfAbsent(measure.column(), measure));
  }

  public static RunFields of(Dataset data) {
    return data.whole().once(RunFields.class, RunFields::new);
  }

  /**
   * The column that a name stands for. One that the study has may be written without its {@code
   * arg.} or {@code x.}, or as the engine's flag.
   */
  public Optional<String> find(String name) {
    if (OF_RUNS.contains(name)
        || settings.contains(name)
        || measure(name).isPresent()
        || Setting.isCanonical(name)) {
      return Optional.of(name);
    }
    Stream<String> spellings =
        Setting.isValid(name)
            ? Vocabulary.setting(Setting.bare(name)).stream()
            : Stream.concat(
                Stream.of(Setting.TAG + name, Setting.arg(name), Metric.other(name).name()),
                Vocabulary.flag(name).filter(UserValues::isNoSwitch).stream());
    return spellings
        .filter(each -> settings.contains(each) || stated.containsKey(each))
        .findFirst()
        .or(() -> Optional.of(name).filter(Setting::isValid));
  }

  /** Metrics' names, or limits on them, with each name as {@link #find} gives it. */
  public List<String> spelt(List<String> texts) {
    return texts.stream()
        .map(
            text ->
                LIMITED
                    .matcher(text)
                    .replaceAll(
                        name ->
                            Matcher.quoteReplacement(
                                find(name.group())
                                    .filter(
                                        key ->
                                            measure(key).isPresent()
                                                && !data.wishes()
                                                    .scores()
                                                    .containsKey(name.group()))
                                    .orElse(name.group()))))
        .toList();
  }

  /** As {@link #find}, but refuses an unknown name, and suggests the nearest of these too. */
  public String required(String name, Collection<String> alsoKnown) {
    return find(name).orElseThrow(() -> unknown(name, alsoKnown));
  }

  /** The refusal of a name that is none of the study's, nor of these. */
  public InputException unknown(String name, Collection<String> alsoKnown) {
    List<String> known = Stream.concat(names().stream(), alsoKnown.stream()).toList();
    return new InputException(
        Message.of("join.condition.name")
            .with("name", name)
            .with("nearest", Spelling.nearestFew(name, known)));
  }

  /** The names that some run or start states. */
  public List<String> stated() {
    return Stream.of(
            OF_RUNS.stream(), settings.stream().map(RunFields::shown), stated.keySet().stream())
        .flatMap(Function.identity())
        .toList();
  }

  private List<String> names() {
    return Stream.of(stated(), Setting.CANONICAL, Derived.names(data.wishes()))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** A column's name as tables show it. */
  public static String shown(String column) {
    return Setting.isTag(column) ? Setting.bare(column) : column;
  }

  /** Empty for a column that holds no figure. */
  public Optional<Measure> measure(String column) {
    return Optional.ofNullable(stated.get(column)).or(() -> Derived.parse(column, data.wishes()));
  }

  /** The run's figure: as stated, as it follows from the others, or as its server logged it. */
  public Optional<Quantity> figure(BenchRun run, Measure measure) {
    return Derived.of(run, measure)
        .or(
            () ->
                data.startOf(run)
                    .filter(any -> measure.stat().isPlain())
                    .flatMap(start -> start.figure(measure.metric()))
                    .map(Figure::quantity));
  }

  /** The run's value in a column that {@link #find} named; null when it has none. */
  public @Nullable Object value(BenchRun run, String column) {
    BenchRun.Link link = run.link();
    return switch (column) {
      case "run" -> run.id();
      case "config" -> data.configOf(run);
      case "label" -> run.label();
      case "tool" -> run.tool();
      case "time" -> run.time().orElse(null);
      case "status" -> run.status();
      case "file" -> run.origin().file();
      case "line" -> run.origin().line() > 0 ? Integer.valueOf(run.origin().line()) : null;
      case "server_file" -> link == null ? null : link.file();
      case "start" -> link == null ? null : Integer.valueOf(link.start());
      case "linked_by" -> link == null ? null : link.by();
      default ->
          Setting.isValid(column)
              ? run.settings().value(column)
              : measure(column)
                  .flatMap(measure -> figure(run, measure))
                  .map(Quantity::value)
                  .orElse(null);
    };
  }

  /** As {@link #value(BenchRun, String)}, for a server start. */
  public @Nullable Object value(Start start, String column) {
    return switch (column) {
      case "config" -> data.configOf(start);
      case "file", "server_file" -> start.origin().file();
      case "start" -> start.number();
      default ->
          Setting.isValid(column)
              ? start.settings().value(column)
              : measure(column)
                  .filter(measure -> measure.stat().isPlain())
                  .flatMap(measure -> start.figure(measure.metric()))
                  .map(Figure::value)
                  .orElse(null);
    };
  }
}
