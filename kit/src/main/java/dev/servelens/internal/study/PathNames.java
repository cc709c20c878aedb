package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.SweepPlan;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes factors of the words in paths and labels. A word that spells a setting fills a gap. What is
 * left is the runs' {@link Setting#VARIANT}, if without it some would pass for repeats, as {@code
 * baseline/c8.json} and {@code patched/c8.json} would.
 */
final class PathNames {
  private static final List<String> RESTATED =
      List.of(
          Setting.MODEL,
          Setting.HARDWARE,
          Setting.ENGINE,
          Setting.ENGINE_VERSION,
          Setting.WORKLOAD,
          Setting.DATASET);
  private static final int SHORTEST_FRAGMENT = 4;
  private static final int MOST_SHOWN = 6;

  private final List<NamedRun> runs;

  private PathNames(List<NamedRun> runs) {
    this.runs = runs;
  }

  static List<Fact> apply(List<Fact> facts, Places places) {
    List<NamedRun> all =
        Facts.of(BenchRun.class, facts).stream().map(run -> NamedRun.of(run, places)).toList();
    keepNames(all);
    Set<String> ofKernels =
        all.stream()
            .map(NamedRun::run)
            .filter(run -> run.isNamedInText() && Engines.isKernel(run.label()))
            .map(run -> run.origin().file())
            .collect(Collectors.toSet());
    List<Doubt> findings = new ArrayList<>();
    for (List<NamedRun> alike : NamedRun.grouped(all, named -> named.run().isNamedInText())) {
      alike.forEach(
          named -> fillGaps(named, places, ofKernels.contains(named.run().origin().file())));
      tidy(alike, Facts.of(SweepPlan.class, facts), places);
      WorkloadWords.move(alike);
      NamedRun.grouped(alike, NamedRun::keys).forEach(PathNames::shareSubject);
      // A log says nearly all of its server, so there a name counts only among servers that seem
      // equal.
      for (List<NamedRun> cohort :
          NamedRun.grouped(alike, named -> isLogged(named) ? server(named) : "")) {
        new PathNames(cohort.stream().filter(named -> !isNamedByUser(named)).toList())
            .tellApart()
            .ifPresent(findings::add);
      }
    }
    Iterator<NamedRun> renamed = all.iterator();
    List<Fact> named = Facts.changing(BenchRun.class, facts, run -> renamed.next().run());
    named.addAll(findings);
    return named;
  }

  /** Whatever becomes of its words, a run can still be found by those in which it differs. */
  private static void keepNames(List<NamedRun> runs) {
    Set<String> varying = NamedRun.splitting(runs, named -> "");
    for (NamedRun named : runs) {
      List<NameWord> own =
          named.words().stream().filter(word -> varying.contains(word.key())).toList();
      if (own.stream()
          .anyMatch(word -> !(word.value() instanceof Number) && !NameWords.isRole(word.key()))) {
        named.put(Setting.NAME, NameWord.spelt(own), Basis.PATH);
      }
    }
  }

  /** Leaves the words that may say something of a server or a workload. */
  static void tidy(List<NamedRun> runs, List<SweepPlan> plans, Places places) {
    NameNumbers.explain(runs, plans);
    SwitchWords.read(runs);
    for (NamedRun named : runs) {
      Set<String> seen = new HashSet<>(Name.split(named.run().tool()));
      named.keep(
          word ->
              word.isPlain()
                  ? !NameWords.isRole(word.key())
                  : Setting.isOfServer(word.setting()) || word.value() instanceof String);
      List<NameWord> all = named.words();
      named.keep(word -> all.stream().noneMatch(word::isPartOf));
      named.keep(word -> !isEchoed(word, all));
      named.keep(
          word -> seen.add(word.isPlain() ? word.key() : word.setting() + "=" + word.value()));
    }
    // Within its folder, "small" may go with one workload and "large" with another.
    Function<NamedRun, Object> folder = named -> places.of(named.run()).folder();
    Set<String> idle = NamedRun.splitting(runs, folder);
    idle.removeAll(NamedRun.splitting(runs, named -> List.of(folder.apply(named), named.point())));
    idle.retainAll(NamedRun.splitting(runs, NamedRun::point));
    Set<Object> uses = new HashSet<>();
    runs.forEach(
        named ->
            named.keys().stream()
                .filter(key -> !uses.add(List.of(folder.apply(named), key)))
                .forEach(idle::remove));
    runs.forEach(
        named ->
            named.keep(
                word ->
                    !word.isPlain() || !idle.contains(word.key()) || named.run().isNamedInText()));
  }

  /**
   * Whether a longer name repeats all of this word's, as {@code h100_sxm.json} does its folder
   * {@code h100}.
   */
  private static boolean isEchoed(NameWord word, List<NameWord> all) {
    Map<String, Set<String>> names =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    NameWord::name, Collectors.mapping(NameWord::key, Collectors.toSet())));
    Set<String> own = names.getOrDefault(word.name(), Set.of());
    return names.values().stream()
        .anyMatch(other -> other.size() > own.size() && other.containsAll(own));
  }

  /**
   * The deepest name that spells a setting decides, and one that spells two values says nothing.
   */
  private static void fillGaps(NamedRun named, Places places, boolean amongKernels) {
    if (named.run().isNamedInText()) {
      fillFromLabel(named, places, amongKernels);
    }
    if (named.run().isWritten()) {
      return;
    }
    String path = places.path(named.run());
    // The numbers and switches in a path were read before, perhaps by the user's own pattern.
    Predicate<NameWord> fresh =
        word ->
            word.value() instanceof String
                || word.setting().equals(Setting.GPUS)
                || !path.contains(word.name());
    named.words().stream()
        .filter(
            word ->
                word.value() instanceof Number
                    && !Setting.isOfServer(word.setting())
                    && !path.contains(word.name()))
        .collect(
            Collectors.groupingBy(
                NameWord::setting, Collectors.mapping(NameWord::value, Collectors.toSet())))
        .forEach(
            (setting, values) ->
                named.fill(setting, values.size() == 1 ? values.iterator().next() : null));
    spelt(named.words().stream().filter(fresh).toList())
        .forEach(
            (setting, value) -> {
              boolean ofCache =
                  setting.equals(Setting.QUANTIZATION)
                      && value.equals(named.settings().value(Setting.KV_CACHE_DTYPE));
              if (!ofCache && (setting.equals(Setting.HARDWARE) || !isLogged(named))) {
                named.fill(setting, value);
              }
            });
  }

  /**
   * The deepest name that spells a server's setting decides, and one that spells two values says
   * nothing.
   */
  static Map<String, Object> spelt(List<NameWord> words) {
    Map<String, List<NameWord>> deepest = new HashMap<>();
    for (NameWord word : words) {
      if (!word.isPlain() && Setting.isOfServer(word.setting())) {
        List<NameWord> same = deepest.computeIfAbsent(word.setting(), key -> new ArrayList<>());
        same.removeIf(other -> !word.follows(other) || Objects.equals(word.value(), other.value()));
        same.add(word);
      }
    }
    Map<String, Object> values = new HashMap<>();
    deepest.forEach(
        (setting, same) ->
            Optional.ofNullable(same.get(0).value())
                .filter(only -> same.size() == 1)
                .ifPresent(value -> values.put(setting, value)));
    return values;
  }

  /**
   * A row's own label outranks what the text around its table says of the GPU or the engine. Among
   * kernels, TensorRT-LLM's are one more.
   */
  private static void fillFromLabel(NamedRun named, Places places, boolean amongKernels) {
    String label = named.settings().text(Setting.VARIANT).orElse(named.run().label());
    if (named.run().kind() == BenchRun.Kind.PROSE) {
      return;
    }
    spelt(places.words(label))
        .forEach(
            (setting, value) -> {
              Settings.Entry said = named.settings().entry(setting).orElse(null);
              boolean belied =
                  said != null
                      && said.basis() == Basis.PROSE
                      && said.origin().line() != named.run().origin().line()
                      && (setting.equals(Setting.HARDWARE) || setting.equals(Setting.ENGINE))
                      && !Likeness.agree(setting, said.value(), value);
              if (amongKernels && value.equals(Engines.TRTLLM)) {
                if (said != null && said.origin().line() == named.run().origin().line()) {
                  named.forget(setting);
                }
              } else if (value instanceof String && (said == null || belied)) {
                named.put(setting, value, Basis.PROSE);
              }
            });
  }

  /**
   * Two tools that measured under one name may each state a part of what they measured. One note
   * may hold the results of several people.
   */
  private static void shareSubject(List<NamedRun> namesakes) {
    if (namesakes.get(0).words().isEmpty()
        || namesakes.stream().map(named -> named.run().origin().file()).distinct().count() < 2
        || namesakes.stream().map(named -> named.run().tool()).distinct().count() < 2) {
      return;
    }
    for (String setting : Setting.SUBJECTS) {
      List<Settings> knowing =
          namesakes.stream()
              .map(NamedRun::settings)
              .filter(settings -> settings.has(setting))
              .toList();
      Object value = Settings.shared(knowing).value(setting);
      namesakes.forEach(named -> named.fill(setting, value));
    }
  }

  private Optional<Doubt> tellApart() {
    Set<String> splitting = NamedRun.splitting(runs, NamedRun::point);
    for (NamedRun named : runs) {
      named.keep(word -> splitting.contains(word.key()) && !isSpeltOut(word, named));
      named.words().stream()
          .filter(word -> word.value() instanceof Number)
          .forEach(word -> named.fill(word.setting(), word.value()));
    }
    RESTATED.stream().filter(setting -> !varies(setting)).forEach(this::strike);
    boolean byName = wouldPassForRepeats();
    boolean labelled =
        runs.stream()
            .allMatch(
                named -> named.settings().has(Setting.VARIANT) && !named.run().isNamedInText());
    Optional<Doubt> finding = byName && !labelled ? Optional.of(finding()) : Optional.empty();
    Stream.concat(
            RESTATED.stream(),
            runs.stream().flatMap(named -> named.words().stream()).map(NameWord::setting))
        .filter(setting -> !setting.isEmpty())
        .distinct()
        .toList()
        .forEach(this::strike);
    if (wouldPassForRepeats()) {
      name();
    } else {
      runs.stream()
          .filter(named -> !named.run().isNamedInText())
          .forEach(named -> named.forget(Setting.VARIANT));
    }
    return finding;
  }

  /** Calling a logged server the baseline says nothing new of it. */
  private boolean wouldPassForRepeats() {
    boolean logged = runs.stream().allMatch(PathNames::isLogged);
    return NamedRun.splitting(runs, named -> List.of(named.point(), server(named))).stream()
        .anyMatch(key -> !logged || !Baselines.isNamedSo(key));
  }

  /** Whether its settings say what the word does, as with {@code tp2}, or its log does. */
  private static boolean isSpeltOut(NameWord word, NamedRun named) {
    if (word.isPlain()) {
      return isLogged(named)
          && word.key().length() >= SHORTEST_FRAGMENT
          && named.settings().names().stream()
              .anyMatch(name -> name.contains(word.key().replaceFirst("e$", "")));
    }
    return Setting.isCanonical(word.setting())
        && !(word.value() instanceof String)
        && restates(word, named, word.setting());
  }

  /**
   * Takes out the words that a setting stands for, if every run has it and the names lose nothing
   * by it: {@code fp8-static} stays whole beside {@code bf16}, and falls apart beside {@code
   * int8-static}.
   */
  private void strike(String setting) {
    if (runs.stream().allMatch(named -> named.words().isEmpty())
        || !runs.stream().allMatch(named -> named.settings().has(setting))) {
      return;
    }
    Function<NamedRun, Object> value = named -> named.settings().text(setting).orElse("");

    Set<String> free = NamedRun.splitting(runs, value);
    Function<NamedRun, List<NameWord>> rest =
        named ->
            named.words().stream()
                .filter(word -> !restates(word, named, setting))
                .filter(
                    word ->
                        free.contains(word.key())
                            || !(word.setting().equals(setting)
                                || Setting.SUBJECTS.contains(setting)))
                .toList();
    boolean crossed =
        NamedRun.grouped(runs, named -> Crossing.keys(rest.apply(named))).stream()
            .anyMatch(alike -> NamedRun.grouped(alike, value).size() > 1);
    if (!varies(setting) || crossed || runs.get(0).settings().number(setting).isPresent()) {
      runs.forEach(named -> named.reword(rest.apply(named)));
    }
  }

  private boolean varies(String setting) {
    return runs.stream().map(named -> named.settings().text(setting)).distinct().count() > 1;
  }

  private static boolean restates(NameWord word, NamedRun named, String setting) {
    String text = named.settings().text(setting).orElse("");
    if (word.value() != null && Values.text(word.value()).equalsIgnoreCase(text)) {
      return word.setting().equals(setting) || setting.equals(Setting.KV_CACHE_DTYPE);
    }
    return RESTATED.contains(setting)
        && (word.isPlain() || word.setting().equals(setting))
        && (word.key().length() >= SHORTEST_FRAGMENT
            ? NameWord.squeezed(text)
                .replace(".", "")
                .contains(word.key().replace(".", "").replaceFirst("^v(?=\\d)", ""))
            : Character.isLetter(word.key().charAt(word.key().length() - 1))
                && Name.split(text).contains(word.key()));
  }

  /** A worklog's own names go after those of its path. */
  private void name() {
    Map<List<String>, List<NameWord>> spellings = new LinkedHashMap<>();
    runs.forEach(named -> spellings.putIfAbsent(Crossing.keys(named.words()), named.words()));
    List<List<NameWord>> names = List.copyOf(spellings.values());
    boolean written = runs.get(0).run().isNamedInText();
    List<List<List<NameWord>>> factors = written ? List.of(names) : Crossing.factors(names);
    Map<List<String>, Integer> index = new HashMap<>();
    spellings.keySet().forEach(keys -> index.put(keys, index.size()));
    Map<List<String>, String> texts = new HashMap<>();
    for (NamedRun named : runs) {
      Optional<Settings.Entry> label = named.settings().entry(Setting.VARIANT);
      named.forget(Setting.VARIANT);
      for (int factor = 0; factor < factors.size(); factor++) {
        List<NameWord> words =
            factors.get(factor).get(index.getOrDefault(Crossing.keys(named.words()), 0));
        String text = texts.computeIfAbsent(Crossing.keys(words), keys -> NameWord.spelt(words));
        String inner =
            label
                .filter(entry -> written)
                .map(entry -> (text.isEmpty() ? "" : ": ") + entry.value())
                .orElse("");
        named.put(
            Setting.variant(factor),
            text + inner,
            label.map(Settings.Entry::basis).orElse(Basis.PATH));
      }
    }
  }

  private Doubt finding() {
    List<String> names =
        runs.stream()
            .map(named -> NameWord.spelt(named.words()))
            .filter(name -> !name.isEmpty())
            .distinct()
            .limit(MOST_SHOWN)
            .toList();
    Message message = Message.of("join.variants").with("count", runs.size()).with("names", names);
    return Doubt.of("variant_by_name", Doubt.Severity.INFO, message)
        .advising(Message.of("join.variants.advice"))
        .about(runs.stream().map(NamedRun::run).toList());
  }

  /** A version may change by the way, so it is no reason to think that a name says nothing more. */
  private static Object server(NamedRun named) {
    Set<String> aside =
        named.run().isNamedInText() || isLogged(named) ? Set.of() : Set.of(Setting.ENGINE_VERSION);
    return named
        .stated()
        .only(
            name ->
                Setting.isOfServer(name)
                    && !aside.contains(name)
                    && (named.run().isNamedInText() || !name.equals(Setting.VARIANT)))
        .values();
  }

  private static boolean isLogged(NamedRun named) {
    return named.run().link() != null;
  }

  private static boolean isNamedByUser(NamedRun named) {
    return named
        .settings()
        .entry(Setting.VARIANT)
        .filter(name -> name.basis() == Basis.USER)
        .isPresent();
  }
}
