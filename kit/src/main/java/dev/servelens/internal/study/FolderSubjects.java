package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Overview;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives runs the engine, model or hardware of their folder's notes, if they have none, the notes
 * name only one, and no run there is known to have had another.
 */
final class FolderSubjects {
  private static final List<String> TOLD =
      List.of(Setting.MODEL, Setting.HARDWARE, Setting.ENGINE, Setting.ENGINE_VERSION);

  /** A note on one thing may name another in passing. */
  private static final int MENTIONS_PER_STRAY = 8;

  private FolderSubjects() {}

  static List<Fact> fill(List<Fact> facts, Places places) {
    Map<String, List<Overview>> notes = new HashMap<>();
    Set<String> results = new HashSet<>();
    Facts.of(BenchRun.class, facts).stream()
        .filter(run -> !run.isWritten())
        .forEach(run -> results.add(namesake(places.of(run))));
    for (Overview note : Facts.of(Overview.class, facts)) {
      Place place = places.of(note);
      String scope = results.contains(namesake(place)) ? namesake(place) : place.home();
      notes
          .computeIfAbsent(note.lines().isEmpty() ? scope : postOf(note), key -> new ArrayList<>())
          .add(note);
    }
    List<Fact> filled = facts;
    for (String setting : notes.isEmpty() ? List.<String>of() : TOLD) {
      filled = fill(filled, setting, notes, places);
    }
    filled = Processors.fill(filled);
    List<Fact> all =
        new ArrayList<>(
            Facts.changing(
                BenchRun.class, afterNames(filled, places), FolderSubjects::withPrecision));
    all.addAll(GuessedSubjects.among(Facts.of(BenchRun.class, all)));
    return all;
  }

  /** Notes that are named after different models each tell of their own, whatever a README says. */
  static List<Fact> ofRivalNotes(List<Fact> facts, Places places) {
    long models =
        Facts.of(BenchRun.class, facts).stream()
            .filter(BenchRun::isWritten)
            .flatMap(
                run -> Stream.ofNullable(PathNames.spelt(places.words(run)).get(Setting.MODEL)))
            .distinct()
            .count();
    return models > 1 ? afterNames(facts, places) : facts;
  }

  /** A model's name with the hyphenated words that follow it in the file's. */
  private static String checkpoint(String model, String stem) {
    int at = stem.indexOf(model);
    return at < 0
        ? model
        : model
            + Stream.of(stem.substring(at + model.length()).split("(?=-)", -1))
                .takeWhile(
                    word ->
                        word.matches("-[A-Za-z\\d.]++")
                            && !NameWords.isRole(NameWord.squeezed(word))
                            && !NameWords.isNoise(word.substring(1)))
                .collect(Collectors.joining());
  }

  /** A note that is named after a model or a GPU tells of that, unless it names others. */
  private static List<Fact> afterNames(List<Fact> facts, Places places) {
    Map<String, Set<String>> stated = new HashMap<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      stated
          .computeIfAbsent(run.origin().file(), file -> new HashSet<>())
          .addAll(run.settings().names());
    }
    return Facts.changing(
        BenchRun.class,
        facts,
        run -> {
          if (!run.isWritten() || run.link() != null) {
            return run;
          }
          Settings.Builder settings = run.settings().toBuilder();
          PathNames.spelt(places.words(run))
              .forEach(
                  (setting, value) -> {
                    boolean sure =
                        setting.equals(Setting.HARDWARE)
                            || (setting.equals(Setting.MODEL) && value.toString().contains("-"));
                    if (sure
                        && !stated.getOrDefault(run.origin().file(), Set.of()).contains(setting)) {
                      settings.put(
                          setting,
                          setting.equals(Setting.MODEL)
                              ? checkpoint(value.toString(), places.of(run).stem())
                              : value,
                          Basis.PATH,
                          run.origin());
                    }
                  });
          return run.withSettings(settings.build());
        });
  }

  private static List<Fact> fill(
      List<Fact> facts, String setting, Map<String, List<Overview>> notes, Places places) {
    List<BenchRun> runs = Facts.of(BenchRun.class, facts);
    List<Object> spellings =
        runs.stream()
            .flatMap(run -> Stream.ofNullable(run.settings().value(setting)))
            .distinct()
            .toList();
    Map<String, List<BenchRun>> byNearestNote = new HashMap<>();
    List<Overview> posts =
        Facts.of(Overview.class, facts).stream().filter(note -> !note.lines().isEmpty()).toList();
    for (BenchRun run : runs) {
      Stream.of(
              posts.stream().filter(note -> note.covers(run.origin())).map(FolderSubjects::postOf),
              Stream.of(namesake(places.of(run))),
              places.of(run).foldersUpThrough(name -> true).stream())
          .flatMap(scopes -> scopes)
          .filter(
              scope ->
                  notes.getOrDefault(scope, List.of()).stream()
                      .anyMatch(note -> note.mentions().containsKey(setting)))
          .findFirst()
          .ifPresent(
              scope -> byNearestNote.computeIfAbsent(scope, key -> new ArrayList<>()).add(run));
    }
    Map<String, Integer> lastResults =
        runs.stream()
            .filter(run -> !run.isWritten())
            .flatMap(run -> run.figures().stream().map(Figure::origin))
            .collect(Collectors.toMap(Origin::file, Origin::line, Math::max));
    Map<String, Settings> filled = new HashMap<>();
    byNearestNote.forEach(
        (scope, below) -> {
          List<Overview> near = notes.getOrDefault(scope, List.of());
          Set<String> told = told(below, setting);
          // A version is that of the one engine.
          if (!setting.equals(Setting.ENGINE_VERSION)
              || (below.stream().allMatch(run -> run.settings().has(Setting.ENGINE))
                  && only(Setting.ENGINE, near, below, List.of()).isPresent())) {
            only(setting, near, below, spellings)
                .map(entry -> Settings.builder().put(setting, asSure(setting, entry, near)).build())
                .filter(said -> !pools(below, said))
                .ifPresent(
                    said ->
                        below.stream()
                            .filter(
                                run ->
                                    !told.contains(run.origin().file())
                                        && !(setting.equals(Setting.HARDWARE)
                                            && Processors.rulesOut(run, said))
                                        && !isNamedOnlyAfter(run, setting, near, lastResults))
                            .forEach(run -> filled.put(run.id(), said)));
          }
        });
    return Facts.changing(
        BenchRun.class,
        facts,
        run ->
            run.withSettings(filled.getOrDefault(run.id(), Settings.EMPTY).with(run.settings())));
  }

  /**
   * What a sentence below a pasted result brings up is as often the next thing that was tried, and
   * what stands above a later result is that one's.
   */
  private static boolean isNamedOnlyAfter(
      BenchRun run, String setting, List<Overview> notes, Map<String, Integer> lastResults) {
    if (setting.equals(Setting.ENGINE) || (run.isWritten() && !setting.equals(Setting.HARDWARE))) {
      return false;
    }
    String file = run.origin().file();
    int end = run.figures().stream().mapToInt(each -> each.origin().line()).max().orElse(0);
    int lastResult = lastResults.getOrDefault(file, 0);
    for (Overview note : notes) {
      for (Settings.Entry mention : note.mentions().getOrDefault(setting, List.of())) {
        int line = mention.origin().line();
        boolean below = mention.origin().file().equals(file) && line > end;
        if (!below || !(note.remarks().contains(line) || line < lastResult)) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * A note speaks for the result that it is named after, wherever that lies; a role is no such
   * name.
   */
  private static String namesake(Place place) {
    return place.file().isRole() ? place.path() : "/" + place.stem();
  }

  /** Where a note's words give some of its pasted runs a subject, they have left the others out. */
  private static Set<String> told(List<BenchRun> runs, String setting) {
    return runs.stream()
        .filter(
            run ->
                !run.isWritten()
                    && !setting.equals(Setting.ENGINE)
                    && run.settings()
                        .entry(setting)
                        .filter(
                            entry ->
                                entry.basis() == Basis.PROSE
                                    && entry.origin().file().equals(run.origin().file()))
                        .isPresent())
        .map(run -> run.origin().file())
        .collect(Collectors.toSet());
  }

  /** Whether it would make repeats of runs that a note told apart by this setting alone. */
  private static boolean pools(List<BenchRun> runs, Settings said) {
    List<BenchRun> named = runs.stream().filter(BenchRun::isNamedInText).toList();
    return named.stream()
            .map(run -> RunIdentity.of(run.withSettings(said.with(run.settings()))))
            .distinct()
            .count()
        < named.stream().map(RunIdentity::of).distinct().count();
  }

  private static String postOf(Overview note) {
    return note.origin().file() + "#" + note.lines().nextSetBit(0);
  }

  /** What only sentences bring up, and no command or description of the machine, is a guess. */
  private static Settings.Entry asSure(String setting, Settings.Entry entry, List<Overview> notes) {
    boolean passing =
        !setting.startsWith(Setting.ENGINE)
            && notes.stream()
                .allMatch(
                    note ->
                        note.mentions().getOrDefault(setting, List.of()).stream()
                            .allMatch(mention -> note.remarks().contains(mention.origin().line())));
    return passing
        ? new Settings.Entry(entry.value(), Basis.INFERRED, entry.origin(), Overview.MENTIONED)
        : entry;
  }

  /** A checkpoint's name may state its quantisation. */
  private static BenchRun withPrecision(BenchRun run) {
    Optional<Settings.Entry> model =
        run.settings()
            .entry(Setting.MODEL)
            .filter(
                any ->
                    !run.settings().has(Setting.QUANTIZATION)
                        && (!run.isWritten() || run.link() == null));
    return model
        .flatMap(
            entry ->
                NameValues.only(
                    Setting.QUANTIZATION, NameValues.shortModel(entry.value().toString())))
        .map(
            value ->
                run.settings().toBuilder()
                    .infer(
                        Setting.QUANTIZATION,
                        value,
                        Message.of("join.inferred.precision"),
                        model.orElseThrow().origin()))
        .map(settings -> run.withSettings(settings.build()))
        .orElse(run);
  }

  /**
   * Its fullest spelling, or that of the runs that state it. What only some paths spell is a
   * factor.
   */
  private static Optional<Settings.Entry> only(
      String setting, List<Overview> notes, List<BenchRun> runs, List<Object> spellings) {
    List<Settings.Entry> said =
        notes.stream()
            .flatMap(note -> note.mentions().getOrDefault(setting, List.of()).stream())
            .toList();
    List<Settings.Entry> known =
        runs.stream().flatMap(run -> run.settings().entry(setting).stream()).toList();
    if (known.stream().anyMatch(entry -> entry.basis() == Basis.PATH)
        || known.stream().map(Settings.Entry::value).distinct().count() > 1) {
      return Optional.empty();
    }
    Map<Object, Long> counts =
        said.stream().collect(Collectors.groupingBy(Settings.Entry::value, Collectors.counting()));
    Comparator<Settings.Entry> byLength =
        Comparator.comparingInt(entry -> entry.value().toString().length());
    Settings.Entry usual =
        Collections.max(
            said,
            Comparator.<Settings.Entry>comparingLong(
                    entry -> counts.getOrDefault(entry.value(), 0L))
                .thenComparing(byLength));
    // A longer name may be that of another checkpoint, but is the same GPU's.
    Settings.Entry fullest =
        said.stream()
            .filter(
                entry ->
                    setting.equals(Setting.HARDWARE)
                        && Likeness.agree(setting, entry.value(), usual.value()))
            .max(byLength)
            .orElse(usual);
    boolean elsewhere =
        spellings.size() == 1 && Likeness.agree(setting, fullest.value(), spellings.get(0));
    Object value =
        !known.isEmpty() ? known.get(0).value() : elsewhere ? spellings.get(0) : fullest.value();
    boolean quantised =
        setting.equals(Setting.MODEL)
            && said.stream()
                    .map(entry -> NameValues.only(Setting.QUANTIZATION, entry.value().toString()))
                    .distinct()
                    .count()
                > 1;
    return !quantised
            && said.stream().filter(entry -> !Likeness.agree(setting, entry.value(), value)).count()
                    * MENTIONS_PER_STRAY
                <= said.size()
        ? Optional.of(new Settings.Entry(value, Basis.PROSE, fullest.origin(), null))
        : Optional.empty();
  }
}
