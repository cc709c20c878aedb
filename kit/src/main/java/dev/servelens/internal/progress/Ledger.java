package dev.servelens.internal.progress;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.study.stored.StoredUpdate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A study together with what the earlier updates hold and it does not, with each configuration once
 * and under one name.
 */
final class Ledger {
  private final Dataset study;
  private final Map<Map<String, Object>, String> names = new HashMap<>();
  private final Map<String, String> earlierNames = new HashMap<>();
  private final List<Standing> standing = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();
  private final Set<String> present = new HashSet<>();

  /** The study's own record behind each of those here. */
  private final IdentityHashMap<Fact, Fact> sources = new IdentityHashMap<>();

  private final News news;

  Ledger(Dataset study, List<StoredUpdate> history, News news) {
    this.study = study;
    this.news = news;
    List<Lineage> all = new ArrayList<>();
    List<AuthorsName> given = AuthorsName.of(study);
    for (int i = 0; i < given.size(); i++) {
      all.add(Lineage.of(study.configurations().get(i), given.get(i), news));
    }
    Map<Lineage, String> lanes = new LinkedHashMap<>();
    for (int i = history.size() - 1; i >= 0; i--) {
      Set<Lineage> taken = new HashSet<>();
      for (StoredUpdate.Held held : history.get(i).held()) {
        Fingerprints prints = new Fingerprints(held.facts(), Moment::millis);
        Lineage lineage = match(held, prints, all, history.get(i).number());
        boolean stands = i == history.size() - 1 && held.lane().isPresent() && taken.add(lineage);
        lineage.absorb(held, prints, stands);
        if (stands) {
          lanes.put(lineage, held.lane().orElseThrow());
        }
      }
    }
    Map<Lineage, Standing> stood = new HashMap<>();
    IdentityHashMap<Fact, Fact> settled = new IdentityHashMap<>();
    List<Fact> stored = new ArrayList<>();
    Set<Fact> own = Collections.newSetFromMap(new IdentityHashMap<>());
    own.addAll(study.facts());
    for (Lineage lineage : all) {
      String name = enter(lineage);
      lineage.facts().forEach(fact -> settled.put(fact, lineage.settled(fact)));
      lineage.facts().stream().filter(fact -> !own.contains(fact)).forEach(stored::add);
      List<Fact> reported =
          lineage.facts().stream().filter(lineage::stood).map(settled::get).toList();
      stood.put(lineage, Standing.of(lanes.getOrDefault(lineage, ""), name, reported));
    }
    lanes.keySet().forEach(lineage -> standing.add(Objects.requireNonNull(stood.get(lineage))));
    stored.forEach(fact -> facts.add(settled.getOrDefault(fact, fact)));
    for (Fact fact : study.facts()) {
      Fact here = settled.getOrDefault(fact, fact);
      facts.add(here);
      sources.put(here, fact);
    }
  }

  private Lineage match(
      StoredUpdate.Held held, Fingerprints prints, List<Lineage> all, int update) {
    Lineage best = null;
    int most = 0;
    for (Lineage lineage : all) {
      int likeness = lineage.likeness(held, prints, study.configurations().size() > 1);
      if (likeness > most) {
        best = lineage;
        most = likeness;
      }
    }
    if (best == null) {
      best = Lineage.of(held, update);
      all.add(best);
    }
    return best;
  }

  /** Where a name has passed to another configuration, the earlier one adds its update's number. */
  private String enter(Lineage lineage) {
    String wanted =
        study.wishes().names().getOrDefault(lineage.name(), Stated.typed(lineage.name())).text();
    String name = wanted;
    for (int use = 1; names.containsValue(name); use++) {
      name =
          use == 1 && lineage.update() > 0
              ? wanted + "@" + lineage.update()
              : wanted + " #" + (use + 1);
    }
    if (names.containsKey(lineage.settings().values())) {
      lineage.distinguish(name);
    }
    names.put(lineage.settings().values(), name);
    earlierNames.put(name, lineage.earlierName().orElse(name));
    if (lineage.update() == 0) {
      present.add(name);
    }
    return name;
  }

  /** The study's records of every kind, after the stored ones. */
  List<Fact> facts() {
    return Collections.unmodifiableList(facts);
  }

  /** Some of these records as a study, whose configurations bear their names. */
  Dataset dataset(List<? extends Fact> some, Wishes wishes) {
    Dataset unnamed = Dataset.of(study.title(), wishes.withNames(Map.of()), some);
    Map<String, Stated> wanted = new LinkedHashMap<>();
    for (ServerConfig config : unnamed.configurations()) {
      String name = names.getOrDefault(config.settings().values(), config.name());
      if (!name.equals(config.name())) {
        wanted.put(config.name(), Stated.typed(name));
      }
    }
    return wanted.isEmpty() ? unnamed : unnamed.withWishes(wishes.withNames(wanted));
  }

  /** What stood at the last update, lane by lane. */
  List<Standing> standing() {
    return Collections.unmodifiableList(standing);
  }

  /** What the latest update that held a configuration called it. */
  String earlierName(String config) {
    return earlierNames.getOrDefault(config, config);
  }

  /** The configurations that the study itself holds. */
  Set<String> present() {
    return Collections.unmodifiableSet(present);
  }

  boolean isNew(Fact fact) {
    return news.isNew(sources.getOrDefault(fact, fact));
  }

  /** Whether a run is new, or was left to be judged now. */
  boolean isFresh(BenchRun run) {
    return isNew(run) || news.isPending((BenchRun) sources.getOrDefault(run, run));
  }

  String print(Fact fact) {
    return news.print(sources.getOrDefault(fact, fact));
  }
}
