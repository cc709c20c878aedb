package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Configurations in the order of their best cells: the one "best", with its ties. A cell whose
 * repeats all lost requests has no place, and one that a finding spoils comes after the sound ones.
 */
public final class Ranking {
  private static final int MOST_NAMED = 2;

  /** Where a configuration stands among those that met it at some load. */
  public enum Place implements Coded {
    /** Shown to be ahead of every other. */
    BEST,
    /** The leader, or one that it is not shown to be ahead of. */
    TIED,
    BEHIND;

    @Override
    public String labelPrefix() {
      return "evidence.place";
    }
  }

  private final Evidence evidence;
  private final Gauge gauge;
  private final List<Cell> leaders;
  private final List<Cell> rivals;
  private final Map<String, Place> places = new HashMap<>();
  private @Nullable List<Cell> ties;

  private Ranking(Evidence evidence, Gauge gauge, List<Cell> ordered) {
    this.evidence = evidence;
    this.gauge = gauge;
    Collection<List<Cell>> configs = Performance.grouped(ordered, Cell::config);
    this.leaders = configs.stream().map(cells -> cells.get(0)).toList();
    // A configuration that never met the leader's loads was not beaten by it.
    Set<Object> met =
        configs.iterator().next().stream().map(Ranking::load).collect(Collectors.toSet());
    this.rivals =
        configs.stream()
            .skip(1)
            .filter(cells -> cells.stream().map(Ranking::load).anyMatch(met::contains))
            .map(cells -> cells.get(0))
            .toList();
  }

  static Optional<Ranking> of(Evidence evidence, Collection<Cell> cells, Gauge gauge) {
    List<Cell> ordered = order(cells, gauge);
    return ordered.isEmpty()
        ? Optional.empty()
        : Optional.of(new Ranking(evidence, gauge, ordered));
  }

  /** The cells that have a place, the best first; of equals, the first given. */
  public static List<Cell> order(Collection<Cell> cells, Gauge gauge) {
    record Entry(Cell cell, boolean spoiled, double merit) {}
    return cells.stream()
        .filter(cell -> cell.status() == BenchRun.Status.OK)
        .flatMap(
            cell ->
                gauge
                    .read(cell)
                    .map(
                        centre ->
                            new Entry(
                                cell,
                                cell.spoiler(gauge).isPresent(),
                                gauge.sign() * centre.value()))
                    .stream())
        .sorted(Comparator.comparing(Entry::spoiled).thenComparingDouble(entry -> -entry.merit))
        .map(Entry::cell)
        .toList();
  }

  private static Object load(Cell cell) {
    return Performance.shownLoad(cell.settings()).values();
  }

  public Gauge gauge() {
    return gauge;
  }

  public Cell best() {
    return leaders.get(0);
  }

  /** The best cell's figure. */
  public Quantity value() {
    return gauge.read(best()).orElseThrow();
  }

  /** Each configuration's best cell, the best first. */
  public List<Cell> leaders() {
    return leaders;
  }

  /** The best cells of the other configurations that met the leader at some load. */
  public List<Cell> rivals() {
    return rivals;
  }

  /** The rivals that the leader is not shown to be ahead of. */
  public synchronized List<Cell> ties() {
    if (ties == null) {
      ties =
          rivals.stream()
              .filter(
                  rival ->
                      evidence
                          .contrasts()
                          .of(new Pair(rival, best()), gauge)
                          .filter(lead -> lead.verdict() == Verdict.BETTER)
                          .isEmpty())
              .toList();
    }
    return ties;
  }

  /** Empty for a configuration that has no rival, or is none. */
  public synchronized Optional<Place> place(String config) {
    if (places.isEmpty() && !rivals.isEmpty()) {
      rivals.forEach(rival -> places.put(rival.config(), Place.BEHIND));
      ties().forEach(tie -> places.put(tie.config(), Place.TIED));
      places.put(best().config(), ties().isEmpty() ? Place.BEST : Place.TIED);
    }
    return Optional.ofNullable(places.get(config));
  }

  /** A sentence that names the leader, followed by the ties if there are any. */
  public Message qualify(Message sentence) {
    if (ties().isEmpty()) {
      return sentence;
    }
    List<Message> named =
        ties().stream()
            .limit(MOST_NAMED)
            .map(
                tie ->
                    Message.of("evidence.tie")
                        .with("config", tie.config())
                        .with("value", gauge.read(tie).orElseThrow()))
            .toList();
    return Message.of(ties().size() > MOST_NAMED ? "evidence.ties.many" : "evidence.ties")
        .with("sentence", sentence)
        .with("ties", named)
        .with("more", ties().size() - MOST_NAMED);
  }
}
