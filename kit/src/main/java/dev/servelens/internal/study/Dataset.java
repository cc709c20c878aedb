package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Start;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A study's records after joining. It is immutable, and every analysis starts from it. */
public final class Dataset {
  private final String title;
  private final Wishes wishes;
  private final List<Fact> facts;
  private final List<BenchRun> runs;
  private final List<Start> starts;
  private final Map<String, Start> startsByPlace = new HashMap<>();
  private final @Nullable Dataset whole;
  private final Map<Class<?>, Object> worked = new HashMap<>();

  private Dataset(
      String title, Wishes wishes, List<? extends Fact> facts, @Nullable Dataset whole) {
    this.title = title;
    this.wishes = wishes;
    this.facts = List.copyOf(facts);
    this.whole = whole;
    this.runs = facts(BenchRun.class);
    this.starts = facts(Start.class);
    for (Start start : starts) {
      startsByPlace.putIfAbsent(start.key(), start);
    }
  }

  /** A dataset of records that are already joined. */
  public static Dataset of(String title, Wishes wishes, List<? extends Fact> facts) {
    return new Dataset(title, wishes, facts, null);
  }

  /** The study file's title, else the name of the folder or file. */
  public String title() {
    return title;
  }

  public Dataset titled(String other) {
    return new Dataset(other, wishes, facts, whole == null ? null : whole.titled(other));
  }

  public Wishes wishes() {
    return wishes;
  }

  public List<Fact> facts() {
    return facts;
  }

  /** The records of one kind, in the order of the files. */
  public <T extends Fact> List<T> facts(Class<T> type) {
    return Facts.of(type, facts);
  }

  /** Each run once, with its server's settings merged in. */
  public List<BenchRun> runs() {
    return runs;
  }

  public List<Start> starts() {
    return starts;
  }

  public Optional<Start> startOf(BenchRun run) {
    BenchRun.Link link = run.link();
    return link == null ? Optional.empty() : Optional.ofNullable(startsByPlace.get(link.key()));
  }

  /** Ordered by their settings. */
  public List<ServerConfig> configurations() {
    return grouping().configurations();
  }

  /** The name of the run's configuration. */
  public String configOf(BenchRun run) {
    return grouping().nameOf(run.settings());
  }

  public String configOf(Start start) {
    return grouping().nameOf(start.settings());
  }

  /** What is worked out from these records once, however many analyses ask for it. */
  public synchronized <T> T once(Class<T> type, Function<Dataset, T> make) {
    Object made = worked.get(type);
    if (made == null) {
      made = make.apply(this);
      worked.put(type, made);
    }
    return type.cast(made);
  }

  /**
   * The configuration that others are measured against: the study file's, one named so, or the
   * first.
   */
  public Optional<ServerConfig> baseline() {
    return Baselines.choose(this);
  }

  /** The study before any selection. */
  public Dataset whole() {
    return whole == null ? this : whole;
  }

  /** The same records under other wishes. */
  public Dataset withWishes(Wishes other) {
    return new Dataset(title, other, facts, whole == null ? null : whole.withWishes(other));
  }

  /** Some of the records; configurations keep the names they have in the whole study. */
  public Dataset subset(List<? extends Fact> kept) {
    return new Dataset(title, wishes, kept, whole());
  }

  /**
   * This selection and its whole study under other wishes, with each record changed or, for null,
   * left out, and with some more.
   */
  public Dataset rewritten(
      Function<Fact, @Nullable Fact> change, List<? extends Fact> more, Wishes other) {
    IdentityHashMap<Fact, Optional<Fact>> changed = new IdentityHashMap<>();
    Function<Dataset, List<Fact>> factsOf =
        data ->
            Stream.<Fact>concat(
                    data.facts.stream()
                        .flatMap(
                            fact ->
                                changed
                                    .computeIfAbsent(
                                        fact, old -> Optional.ofNullable(change.apply(old)))
                                    .stream()),
                    more.stream())
                .toList();
    Dataset all = of(title, other, factsOf.apply(whole()));
    return whole == null ? all : all.subset(factsOf.apply(this));
  }

  /** The runs and starts that meet every condition, such as {@code concurrency>=8}. */
  public Dataset where(List<String> conditions) {
    return conditions.isEmpty()
        ? this
        : Selection.apply(this, conditions.stream().map(Condition::parse).toList());
  }

  private Grouping grouping() {
    return once(
        Grouping.class, data -> new Grouping(data, whole == null ? null : whole.grouping()));
  }
}
