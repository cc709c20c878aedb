package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes apart the headings and labels by which a note calls its runs. A part that names requests
 * becomes the workload, one that spells settings gives them, and a title is cut short. Rivals stay
 * apart.
 */
final class WrittenNames {
  private static final Pattern BETWEEN_PARTS =
      Pattern.compile(":(?<!(?i:prompt|question|task|query) #?\\d{1,2}:) | / ");
  private static final Pattern OF_REQUESTS =
      Pattern.compile(
          "(?i)(?:prompt|question|task|query) #?\\d{1,2}(?:\\D.*)?|.{1,30} (?:prompts?|workload|dataset|queries|inputs?|outputs?)");
  private static final Pattern SIZE =
      Pattern.compile("(?i)tiny|small|medium|large|x-?large|short|long");
  private static final Pattern ASIDE = Pattern.compile("(?: [—–·] | ?[(（]|, |[：，]|:$).*+");
  private static final Pattern OF_TITLES =
      Pattern.compile(
          "single|request|stream|generation|prompt|eval|processing|prefill|decode|speed|throughput|latency|measured|measurements|capacity|scaling|test|tests|key|llm|overall|detailed|numbers|findings|and|by|vs|per");

  /** What sets apart two sections of one heading. */
  private static final Pattern LINE = Pattern.compile(":\\d++$");

  private static final Pattern LENGTHS = Pattern.compile("\\b(?:pp|tg)\\d{2,6}\\b[ /+·]*+");

  /** The moment that a tool prints after its title; such runs are repeats. */
  private static final Pattern STAMP =
      Pattern.compile(
          "(?<=\\p{L}) ?[-–—@(]? ?20\\d\\d-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d(?::\\d\\d)?\\)?$");

  private static final Pattern TITLE_END =
      Pattern.compile("(?i)(?: (?:stress|load|test|benchmark|performance|results?))++$");

  private static final Pattern SWEEP =
      Pattern.compile(
          "(?i)(?:^| [—–] )(?:[\\p{L}-]++ ){1,2}(?:sweep|ramp|ladder|overload|test)(?: \\(.*)?$");
  private static final double LEAST_APART = 0.8;
  private static final int MOST_TITLES = 20;
  private static final int LONGEST_PART = 32;
  private static final int MOST_WORDS_OF_NAME = 3;

  private final List<BenchRun> runs;
  private final Places places;

  private WrittenNames(List<BenchRun> runs, Places places) {
    this.runs = runs;
    this.places = places;
  }

  static List<Fact> read(List<Fact> facts, Places places) {
    Map<String, BenchRun> changed = new HashMap<>();
    Facts.of(BenchRun.class, facts).stream()
        .filter(run -> run.isNamedInText() && run.link() == null)
        .filter(
            run ->
                run.settings()
                    .entry(Setting.VARIANT)
                    .filter(name -> name.basis() == Basis.USER)
                    .isEmpty())
        .collect(Collectors.groupingBy(run -> run.origin().file()))
        .values()
        .forEach(
            note ->
                new WrittenNames(note, places).read().forEach(run -> changed.put(run.id(), run)));
    return Facts.changing(BenchRun.class, facts, run -> changed.getOrDefault(run.id(), run));
  }

  private List<BenchRun> read() {
    Map<String, String> workloads = workloads();
    Set<String> models =
        runs.stream().flatMap(run -> modelIn(run).stream()).collect(Collectors.toSet());
    List<BenchRun> read =
        runs.stream()
            .map(this::spelt)
            .map(run -> withOwnModel(run, models))
            .map(run -> reworded(run, part -> STAMP.matcher(part).replaceFirst("")))
            .toList();
    read = withoutStretches(unlessPooled(read, run -> withWorkload(run, workloads)));
    read = unlessPooled(read, run -> reworded(run, ShortNames::bare));
    read = unlessPooled(read, run -> reworded(run, part -> LENGTHS.matcher(part).replaceAll("")));
    read = unlessPooled(read, run -> reworded(run, part -> LINE.matcher(part).replaceFirst("")));
    read =
        unlessPooled(read, run -> reworded(run, part -> TITLE_END.matcher(part).replaceFirst("")));
    for (String title :
        read.stream()
            .flatMap(run -> parts(run).stream())
            .map(WrittenNames::withoutAside)
            .distinct()
            .filter(this::isTitle)
            .limit(MOST_TITLES)
            .toList()) {
      // Where only their asides tell two apart, both keep their names.
      read =
          unlessPooled(
              read, run -> reworded(run, part -> withoutAside(part).equals(title) ? "" : part));
    }
    return unlessPooled(
        read,
        run -> reworded(run, part -> part.length() > LONGEST_PART ? withoutAside(part) : part));
  }

  private static String withoutAside(String part) {
    return ASIDE.matcher(part).replaceFirst("");
  }

  /**
   * By part, the workload that it names. One alone may be the note's subject, and tells nothing
   * apart.
   */
  private Map<String, String> workloads() {
    Map<String, String> found = new HashMap<>();
    for (BenchRun run : runs) {
      List<String> parts = parts(run);
      for (String part : parts) {
        List<NameWord> known = places.words(part).stream().filter(word -> !word.isPlain()).toList();
        boolean ofServer = known.stream().anyMatch(word -> Setting.isOfServer(word.setting()));
        if (!ofServer
            && (OF_REQUESTS.matcher(part).matches()
                || (parts.size() > 1 && SIZE.matcher(part).matches()))) {
          found.put(part, part);
        } else if (known.size() == 1 && FieldValues.isWorkload(known.get(0).text())) {
          found.put(
              part, places.words(part).size() > MOST_WORDS_OF_NAME ? known.get(0).text() : part);
        }
      }
    }
    siblings(found).forEach(part -> found.put(part, part));
    boolean stated = runs.stream().anyMatch(run -> run.settings().has(Setting.WORKLOAD));
    return new HashSet<>(found.values()).size() > (stated ? 0 : 1) ? found : Map.of();
  }

  /** The parts that stand where several other runs' names have a workload. */
  private Set<String> siblings(Map<String, String> known) {
    Predicate<BenchRun> hasOne =
        run ->
            run.settings().has(Setting.WORKLOAD)
                || parts(run).stream().anyMatch(known::containsKey);
    Set<List<String>> servers =
        runs.stream()
            .filter(hasOne)
            .map(run -> parts(run).stream().filter(part -> !known.containsKey(part)).toList())
            .collect(Collectors.toSet());
    Map<String, Set<List<String>>> beside = new HashMap<>();
    for (BenchRun run : runs.stream().filter(hasOne.negate()).toList()) {
      for (String part : parts(run)) {
        List<String> rest = parts(run).stream().filter(other -> !other.equals(part)).toList();
        if (!rest.isEmpty() && servers.contains(rest)) {
          beside.computeIfAbsent(part, key -> new HashSet<>()).add(rest);
        }
      }
    }
    beside.values().removeIf(rests -> rests.size() < 2);
    return beside.keySet();
  }

  private static BenchRun withWorkload(BenchRun run, Map<String, String> workloads) {
    List<String> named =
        parts(run).stream().flatMap(part -> Stream.ofNullable(workloads.get(part))).toList();
    if (named.isEmpty()) {
      return run;
    }
    String workload =
        Stream.concat(run.settings().text(Setting.WORKLOAD).stream(), named.stream())
            .distinct()
            .collect(Collectors.joining("/"));
    Settings settings =
        run.settings().toBuilder()
            .put(Setting.WORKLOAD, workload, Basis.PROSE, run.origin())
            .build();
    return reworded(run.withSettings(settings), part -> workloads.containsKey(part) ? "" : part);
  }

  /**
   * A short heading or label that is all settings, as "INT8" or {@code in512-out64}, states them.
   */
  private BenchRun spelt(BenchRun run) {
    Settings.Builder settings = run.settings().toBuilder();
    for (String part : Stream.concat(Stream.of(run.label()), parts(run).stream()).toList()) {
      List<NameWord> words = places.words(part);
      if (words.stream().noneMatch(NameWord::isPlain)) {
        PathNames.spelt(words)
            .forEach((name, value) -> settings.putIfAbsent(name, value, Basis.PROSE, run.origin()));
      }
      words.stream()
          .filter(
              word ->
                  !part.contains(" ")
                      && List.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN).contains(word.setting()))
          .forEach(
              word ->
                  settings.putIfAbsent(word.setting(), word.value(), Basis.PROSE, run.origin()));
    }
    return run.withSettings(settings.build());
  }

  /**
   * In a list of models, the one in the command above is an example or a placeholder. Any other may
   * be the one that these drafted for.
   */
  private static BenchRun withOwnModel(BenchRun run, Set<String> models) {
    String told =
        run.settings()
            .entry(Setting.MODEL)
            .filter(
                entry ->
                    entry.basis() == Basis.PROSE && entry.origin().line() < run.origin().line())
            .map(entry -> entry.value().toString())
            .orElse("");
    if (models.size() < 2
        || told.isEmpty()
        || (NameValues.only(Setting.MODEL, NameValues.shortModel(told)).isPresent()
            && models.stream().noneMatch(one -> Likeness.agree(Setting.MODEL, one, told)))) {
      return run;
    }
    return modelIn(run)
        .filter(own -> !Likeness.agree(Setting.MODEL, own, told))
        .map(own -> run.settings().toBuilder().put(Setting.MODEL, own, Basis.PROSE, run.origin()))
        .map(settings -> run.withSettings(settings.build()))
        .orElse(run);
  }

  private static Optional<String> modelIn(BenchRun run) {
    return parts(run).stream()
        .filter(
            part -> part.matches("[\\w./:-]++") && NameValues.only(Setting.MODEL, part).isPresent())
        .findFirst();
  }

  private static List<String> parts(BenchRun run) {
    return run.settings().text(Setting.VARIANT).stream()
        .flatMap(BETWEEN_PARTS::splitAsStream)
        .toList();
  }

  private static BenchRun reworded(BenchRun run, UnaryOperator<String> change) {
    List<String> parts = parts(run);
    List<String> changed = parts.stream().map(change).filter(part -> !part.isEmpty()).toList();
    return run.settings()
        .entry(Setting.VARIANT)
        .filter(any -> !changed.equals(parts))
        .map(
            old ->
                run.settings().toBuilder()
                    .remove(Setting.VARIANT)
                    .put(Setting.VARIANT, String.join(": ", changed), old.basis(), old.origin()))
        .map(settings -> run.withSettings(settings.build()))
        .orElse(run);
  }

  private static List<BenchRun> unlessPooled(List<BenchRun> runs, UnaryOperator<BenchRun> change) {
    List<BenchRun> changed = runs.stream().map(change).toList();
    return changed.equals(runs) || curves(changed) < curves(runs) ? runs : changed;
  }

  private static long curves(List<BenchRun> runs) {
    return runs.stream().map(run -> RunIdentity.of(run).curve()).distinct().count();
  }

  /** It says what was measured or at which load, and nothing of the server. */
  private boolean isTitle(String part) {
    return places.words(part).stream()
        .allMatch(
            word ->
                word.isPlain()
                    ? NameWords.isRole(word.key()) || OF_TITLES.matcher(word.key()).matches()
                    : word.value() instanceof Number && !Setting.isOfServer(word.setting()));
  }

  /**
   * Sweeps that mostly cover different loads are stretches of one ladder; rivals are measured at
   * the same ones.
   */
  private List<BenchRun> withoutStretches(List<BenchRun> read) {
    UnaryOperator<String> cut =
        part -> {
          Matcher sweep = SWEEP.matcher(part);
          return sweep.find() && PathNames.spelt(places.words(sweep.group())).isEmpty()
              ? part.substring(0, sweep.start())
              : part;
        };
    List<BenchRun> named =
        read.stream()
            .filter(run -> parts(run).stream().anyMatch(part -> !cut.apply(part).equals(part)))
            .toList();
    boolean stretches =
        named.stream().noneMatch(run -> RunIdentity.of(run).load().isEmpty())
            && points(named.stream().map(run -> reworded(run, cut)))
                >= LEAST_APART * points(named.stream());
    return stretches ? read.stream().map(run -> reworded(run, cut)).toList() : read;
  }

  private static long points(Stream<BenchRun> runs) {
    return runs.map(RunIdentity::of)
        .map(identity -> List.of(identity.curve(), identity.load()))
        .distinct()
        .count();
  }
}
