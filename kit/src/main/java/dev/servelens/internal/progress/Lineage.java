package dev.servelens.internal.progress;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One configuration, followed through the study as it is now and the earlier updates. */
final class Lineage {
  /** What redaction puts in the place of a private value. */
  private static final Pattern REDACTED = Pattern.compile("\\[(?:path|host|user|address)-\\d++]");

  private final AuthorsName given;
  private final int update;
  private final List<BenchRun> runs = new ArrayList<>();
  private final List<Start> starts = new ArrayList<>();

  /** By bare fingerprint. */
  private final Map<String, List<Fact>> byPrint = new HashMap<>();

  private final Set<Fact> stood = Collections.newSetFromMap(new IdentityHashMap<>());
  private Settings settings;
  private StoredUpdate.@Nullable Held earlier;
  private boolean sharesRuns;

  private Lineage(AuthorsName given, Settings settings, int update) {
    this.given = given;
    this.settings = settings;
    this.update = update;
  }

  /** Of a configuration of the study. */
  static Lineage of(ServerConfig config, AuthorsName given, News news) {
    Lineage lineage = new Lineage(given, config.settings(), 0);
    config.runs().forEach(run -> lineage.add(run, news.print(run)));
    config.starts().forEach(start -> lineage.add(start, news.print(start)));
    return lineage;
  }

  /** Of one that only an earlier update holds. */
  static Lineage of(StoredUpdate.Held held, int update) {
    return new Lineage(new AuthorsName(held.name(), true, false), settingsOf(held), update);
  }

  /** The number of the last update that held it, or 0 if the study does. */
  int update() {
    return update;
  }

  Settings settings() {
    return settings;
  }

  /** The name in the latest update that held it. */
  Optional<String> earlierName() {
    return Optional.ofNullable(earlier).map(StoredUpdate.Held::name);
  }

  /** It keeps its earlier name, unless the author has since given it another. */
  String name() {
    return earlierName()
        .filter(name -> !given.insisted())
        .filter(name -> !sharesRuns || !given.own() || AuthorsName.isIn(name, facts()))
        .orElse(given.text());
  }

  List<Fact> facts() {
    return Stream.<Fact>concat(starts.stream(), runs.stream()).toList();
  }

  /** Whether the last update reported on this record. */
  boolean stood(Fact fact) {
    return stood.contains(fact);
  }

  /**
   * How surely a stored configuration is this one; 0 if it is not.
   *
   * @param amongRivals whether the study names several, so that another name means another one
   */
  int likeness(StoredUpdate.Held held, Fingerprints prints, boolean amongRivals) {
    Settings other = settingsOf(held);
    boolean named = held.name().equals(given.text());
    int shared = shared(held, prints);
    List<String> varying = Settings.varying(List.of(settings, other));
    boolean contradicts =
        varying.stream()
            .filter(name -> settings.has(name) && other.has(name))
            .filter(name -> !named || !Setting.isVariant(name))
            .anyMatch(name -> !isRedacted(name, other) && !isRedacted(name, settings));
    if (shared > 0 && (!contradicts || shared == held.runs().size())) {
      return 2 + shared + (named ? 1 : 0);
    }
    if (contradicts) {
      return 0;
    }
    List<String> oneSided =
        varying.stream().filter(name -> settings.has(name) != other.has(name)).toList();
    if (oneSided.isEmpty()) {
      boolean apart =
          update > 0
              || given.insisted()
              || (amongRivals && given.own() && AuthorsName.isIn(held.name(), held.facts()));
      return named ? 2 : apart ? 0 : 1;
    }
    // A name becomes a setting only beside a rival, and results may come without their log.
    boolean guessed = oneSided.stream().allMatch(name -> isGuessed(name, settings.with(other)));
    boolean logless = starts.isEmpty() && oneSided.stream().allMatch(other::has);
    return (named && (guessed || logless)) || (guessed && isRewritten(held)) ? 1 : 0;
  }

  /**
   * Takes in a stored configuration; later updates come first. Of one that does not stand, only the
   * workloads and loads that nothing later has are taken.
   */
  void absorb(StoredUpdate.Held held, Fingerprints prints, boolean stands) {
    if (earlier == null) {
      earlier = held;
      sharesRuns = update == 0 && shared(held, prints) > 0;
      if (starts.isEmpty() && !held.starts().isEmpty()) {
        settings = settingsOf(held).with(settings);
      }
    }
    Set<Object> points = runs.stream().map(Performance::point).collect(Collectors.toSet());
    List<BenchRun> wanted =
        held.runs().stream()
            .filter(run -> stands || (!run.isWritten() && !points.contains(Performance.point(run))))
            .toList();
    Map<String, Start> serving = new HashMap<>();
    for (Start start : held.starts()) {
      Optional<Fact> twin = twin(prints.of(start));
      if (twin.isEmpty() && (stands || !wanted.isEmpty() || facts().isEmpty())) {
        add(start, prints.of(start));
      }
      serving.put(start.key(), (Start) twin.orElse(start));
      if (stands) {
        stood.add(twin.orElse(start));
      }
    }
    for (BenchRun run : wanted) {
      Fact own = twin(prints.of(run)).filter(any -> stands).orElse(null);
      if (own == null) {
        own = relinked(run, serving);
        add(own, prints.of(run));
      }
      if (stands) {
        stood.add(own);
      }
    }
  }

  /** Keeps it apart from another whose settings, as far as any file states them, are the same. */
  void distinguish(String name) {
    settings = settings.toBuilder().put(Setting.VARIANT, name, Basis.PATH, Origin.NONE).build();
  }

  /** One of its records, with the one set of server settings that all of them must have. */
  Fact settled(Fact fact) {
    Settings stated = statedBy(fact);
    if (stated.only(Setting.Part.SERVER).values().equals(settings.values())) {
      return fact;
    }
    Settings all = stated.only(name -> Setting.partOf(name) != Setting.Part.SERVER).with(settings);
    return fact instanceof BenchRun run ? run.withSettings(all) : ((Start) fact).withSettings(all);
  }

  private void add(Fact fact, String print) {
    if (fact instanceof BenchRun run) {
      runs.add(run);
    } else {
      starts.add((Start) fact);
    }
    byPrint.computeIfAbsent(Fingerprints.bare(print), key -> new ArrayList<>()).add(fact);
  }

  private Optional<Fact> twin(String print) {
    return byPrint.getOrDefault(Fingerprints.bare(print), List.of()).stream()
        .filter(fact -> !stood.contains(fact))
        .findFirst();
  }

  private int shared(StoredUpdate.Held held, Fingerprints prints) {
    return (int)
        held.runs().stream()
            .filter(run -> byPrint.containsKey(Fingerprints.bare(prints.of(run))))
            .count();
  }

  private boolean isRewritten(StoredUpdate.Held held) {
    return runs.stream()
        .anyMatch(run -> held.runs().stream().anyMatch(old -> old.id().endsWith("/" + run.id())));
  }

  private static BenchRun relinked(BenchRun run, Map<String, Start> serving) {
    BenchRun.Link link = run.link();
    Start start = link == null ? null : serving.get(link.key());
    return link == null || start == null
        ? run
        : run.withLink(new BenchRun.Link(start.origin().file(), start.number(), link.by()));
  }

  private static boolean isRedacted(String name, Settings settings) {
    return REDACTED.matcher(settings.text(name).orElse("")).find();
  }

  private static boolean isGuessed(String name, Settings settings) {
    return Setting.isVariant(name)
        || settings.entry(name).filter(entry -> entry.basis() == Basis.PATH).isPresent();
  }

  private static Settings settingsOf(StoredUpdate.Held held) {
    return Standing.serverOf(held.runs(), held.starts());
  }

  private static Settings statedBy(Fact fact) {
    return fact instanceof BenchRun run ? run.settings() : ((Start) fact).settings();
  }
}
