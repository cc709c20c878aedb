package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Setting;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps runs that differ only in what they are called from passing for repeats, by making the name
 * their {@link Setting#VARIANT}. Names are offered from the inside out, a row's label, then a
 * heading, then a path, and each is used only where the ones before left runs alike.
 */
public final class Variants {
  /** The R4 of {@code Q4_0_R4} is part of a quantisation's name. */
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)(?<![a-z])(?:run|trial|rep(?:eat|etition)?|round|iter(?:ation)?|attempt|seed|(?-i:(?!R(?<=Q\\d\\w{1,8}_R)))r(?![2-9]\\d))[-_ =#]{0,2}\\d{1,6}(?![\\da-z])|第.{1,3}[次轮]|^#?\\d{1,19}$");

  private static final Pattern EDGES = Pattern.compile("^[-_ .,:/]++|[-_ .,:/]{1,8}$");

  private Variants() {}

  /**
   * What a text calls a run.
   *
   * @param text its own name, or empty
   * @param heading the name of the section that it stands in
   * @param passage shared by the rows of one table. Only there can labels such as "light" and
   *     "heavy" be mere names of loads
   */
  public record Label(String text, String heading, Object passage) {
    private static Label of(String text) {
      return new Label(text, "", "");
    }
  }

  /** Tells apart the rows of one table by their labels, which are given by run id. */
  public static List<BenchRun> byLabel(List<BenchRun> runs, Map<String, String> labels) {
    List<BenchRun> labelled = runs.stream().filter(run -> labels.containsKey(run.id())).toList();
    Map<String, String> stems =
        labelled.stream()
            .collect(
                Collectors.toMap(
                    BenchRun::id, run -> stem(labels.getOrDefault(run.id(), ""), run)));
    Function<BenchRun, Label> label = run -> Label.of(stems.getOrDefault(run.id(), ""));
    return named(runs, needed(labelled, label), label, Basis.RESULT);
  }

  /** Tells apart the runs that a text names, by run id. */
  public static List<BenchRun> byName(List<BenchRun> runs, Map<String, String> names) {
    Function<BenchRun, Label> label = run -> Label.of(names.getOrDefault(run.id(), ""));
    return named(runs, needed(runs, label), label, Basis.PROSE);
  }

  /** As {@link #byName}, where runs of two authors are no points of one curve either. */
  public static List<BenchRun> byAuthor(List<BenchRun> runs, Map<String, String> authors) {
    Function<BenchRun, Label> label =
        run -> {
          String author = authors.getOrDefault(run.id(), "");
          boolean named = run.settings().text(Setting.VARIANT).orElse("").contains(author);
          return new Label(named ? "" : author, "", author);
        };
    return named(runs, needed(runs, label), label, Basis.PROSE);
  }

  /** Makes each run's name, given by run id, its variant, needed or not. */
  public static List<BenchRun> always(List<BenchRun> runs, Map<String, String> names) {
    return runs.stream()
        .map(run -> called(run, Label.of(names.getOrDefault(run.id(), "")), Basis.PROSE))
        .toList();
  }

  /** Tells apart the runs of a text, by their labels and then by their headings. */
  public static List<BenchRun> inText(List<BenchRun> runs, Function<BenchRun, Label> label) {
    List<BenchRun> labelled = named(runs, needed(runs, label), label, Basis.PROSE);
    Function<BenchRun, Label> heading = run -> Label.of(label.apply(run).heading);
    return named(labelled, needed(labelled, heading), heading, Basis.PROSE);
  }

  /** A name that one curve needs is given wherever it stands, so that its runs stay together. */
  private static List<BenchRun> named(
      List<BenchRun> runs, Set<String> needed, Function<BenchRun, Label> label, Basis basis) {
    Predicate<BenchRun> isNeeded = run -> needed.contains(nameOf(label.apply(run), run));
    return runs.stream()
        .map(run -> isNeeded.test(run) ? called(run, label.apply(run), basis) : run)
        .toList();
  }

  /** The names without which runs would pass for repeats, or for points of one curve. */
  private static Set<String> needed(List<BenchRun> runs, Function<BenchRun, Label> label) {
    Function<BenchRun, String> text = label.andThen(Label::text);
    Set<String> needed = new HashSet<>();
    for (List<BenchRun> curve : grouped(runs, RunIdentity::curve)) {
      if (differ(curve, text)
          && (differ(curve, label.andThen(Label::passage))
              || grouped(curve, RunIdentity::load).stream()
                  .anyMatch(point -> differ(point, text)))) {
        curve.forEach(run -> needed.add(nameOf(label.apply(run), run)));
      }
    }
    return needed;
  }

  private static Collection<List<BenchRun>> grouped(
      List<BenchRun> runs, Function<RunIdentity, Object> part) {
    return runs.stream()
        .collect(Collectors.groupingBy(run -> part.apply(RunIdentity.of(run))))
        .values();
  }

  private static boolean differ(List<BenchRun> runs, Function<BenchRun, ?> property) {
    return runs.stream().map(property).distinct().count() > 1;
  }

  /** It goes before the variant that an earlier step gave. */
  private static String nameOf(Label label, BenchRun run) {
    String outer = label.text.isEmpty() ? label.heading : label.text;
    String inner = run.settings().text(Setting.VARIANT).orElse("");
    return Stream.of(outer, inner)
        .filter(part -> !part.isEmpty())
        .distinct()
        .collect(Collectors.joining(": "));
  }

  private static BenchRun called(BenchRun run, Label label, Basis basis) {
    return run.withSettings(
        run.settings().toBuilder()
            .put(Setting.VARIANT, nameOf(label, run), basis, run.origin())
            .build());
  }

  /** A row's label without a repeat's number and its own load. */
  public static String stem(String name, BenchRun run) {
    return withoutLoad(COUNTER.matcher(name).replaceAll(""), run);
  }

  /** A name without its run's own load. */
  public static String withoutLoad(String name, BenchRun run) {
    String stem = name;
    Optional<String> load = run.settings().text(Setting.CONCURRENCY);
    if (load.isPresent()) {
      stem =
          stem.replaceAll(
              "(?i)(?<![a-z])(?:c|conc|concurrency)[-_ =]{0,3}"
                  + Pattern.quote(load.get())
                  + "(?!\\d)",
              "");
    }
    return EDGES.matcher(stem.replace(", ,", ",")).replaceAll("");
  }

  /**
   * The runs, of which those that have the same server settings and different names get the name as
   * their variant, so that they do not pass for repeats.
   *
   * @param names by run id
   */
  public static List<BenchRun> apart(List<BenchRun> runs, Map<String, String> names) {
    Map<Object, Set<String>> sharing = new HashMap<>();
    Function<BenchRun, Set<String>> rivals =
        run -> sharing.computeIfAbsent(RunIdentity.of(run).configuration(), key -> new HashSet<>());
    runs.forEach(run -> rivals.apply(run).add(names.getOrDefault(run.id(), "")));
    return runs.stream()
        .map(
            run ->
                rivals.apply(run).size() == 1
                    ? run
                    : run.withSettings(
                        run.settings().toBuilder()
                            .put(Setting.VARIANT, names.get(run.id()), Basis.USER, run.origin())
                            .build()))
        .toList();
  }
}
