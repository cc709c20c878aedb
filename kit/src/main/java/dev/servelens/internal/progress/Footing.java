package dev.servelens.internal.progress;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Lanes;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Measure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a lane starts from in an update, and what the author has settled for it.
 *
 * @param lane its baseline is what candidates are measured against, if there is anything yet
 * @param stood what the last update reported on
 * @param pinned the configuration that stands by the author's word, whatever is measured
 */
record Footing(Lane lane, Optional<Standing> stood, Optional<String> pinned) {

  /** Each lane of the ledger, which {@code all} is as a study. */
  static List<Footing> of(
      Dataset all, Ledger ledger, List<StoredUpdate> history, List<Measure> measures) {
    List<Footing> footings = new ArrayList<>();
    for (Lane lane : lanes(all, ledger.standing())) {
      Optional<Standing> stood =
          ledger.standing().stream()
              .filter(each -> lane.configs().contains(each.name()))
              .findFirst();
      Function<Optional<Stated>, Optional<String>> named = wish -> within(all, lane, wish);
      Optional<String> chosen = named.apply(chosen(all.wishes().pins()));
      Optional<String> production = named.apply(all.wishes().pins().value(Pins.Kind.PRODUCTION));
      Optional<String> earlier = stood.filter(each -> !each.runs().isEmpty()).map(Standing::name);
      Set<String> renewed =
          all.runs().stream()
              .filter(ledger::isFresh)
              .map(all::configOf)
              .filter(lane.configs()::contains)
              .collect(Collectors.toSet());
      // A configuration that has just gone into production is first told against its forerunner.
      Optional<String> serving =
          production.filter(
              name ->
                  earlier.isEmpty()
                      || (!renewed.isEmpty()
                          && !renewed.contains(name)
                          && !chosen.equals(earlier)));
      Optional<String> baseline =
          baselines(all.wishes())
              .filter(wish -> earlier.isEmpty() || isNew(wish, history))
              .flatMap(wish -> named.apply(Optional.of(wish)).stream())
              .findFirst()
              .or(() -> serving)
              .or(() -> earlier)
              .or(() -> known(all, lane, ledger, measures));
      footings.add(
          new Footing(
              new Lane(lane.name(), lane.configs(), baseline, lane.stated()),
              stood,
              chosen.or(() -> production)));
    }
    return footings;
  }

  /** A decision that is nothing but a configuration's name chooses it. */
  private static Optional<Stated> chosen(Pins pins) {
    return pins.value(Pins.Kind.CHOOSE)
        .or(() -> pins.value(Pins.Kind.DECISION).filter(text -> !text.text().contains("=")));
  }

  private static Stream<Stated> baselines(Wishes wishes) {
    return Stream.concat(
        wishes.pins().of(Pins.Kind.LANES).stream().map(Pins.Pin::value),
        wishes.baseline().stream());
  }

  /** A pinned baseline says where a lane starts; it holds again when the author changes it. */
  private static boolean isNew(Stated wish, List<StoredUpdate> history) {
    return history.stream()
        .map(update -> baselines(update.wishes()).map(Stated::text).toList())
        .filter(texts -> !texts.isEmpty())
        .reduce((earlier, later) -> later)
        .map(texts -> !texts.contains(wish.text()))
        .orElse(true);
  }

  private static Optional<String> within(Dataset all, Lane lane, Optional<Stated> wish) {
    List<ServerConfig> own =
        all.configurations().stream().filter(each -> lane.configs().contains(each.name())).toList();
    return wish.flatMap(text -> Baselines.stated(all, text.text(), own)).map(ServerConfig::name);
  }

  /** A lane in which nothing stands starts from the best that earlier updates had of it. */
  private static Optional<String> known(
      Dataset all, Lane lane, Ledger ledger, List<Measure> measures) {
    Predicate<Cell> old = cell -> lane.has(cell) && cell.runs().stream().noneMatch(ledger::isFresh);
    return measures.stream().flatMap(each -> Tracking.best(all, old, each).stream()).findFirst();
  }

  /** The study's lanes, parted where several configurations stood in what is now one. */
  private static List<Lane> lanes(Dataset all, List<Standing> standing) {
    List<Lane> lanes = new ArrayList<>();
    for (Lane lane : Lanes.of(all).all()) {
      List<Standing> stood =
          standing.stream().filter(each -> lane.configs().contains(each.name())).toList();
      if (stood.size() < 2 || !all.wishes().pins().of(Pins.Kind.LANES).isEmpty()) {
        lanes.add(lane);
        continue;
      }
      for (Standing each : stood) {
        Set<String> own =
            all.configurations().stream()
                .filter(config -> lane.configs().contains(config.name()))
                .filter(
                    config ->
                        nearest(config.settings(), stood).orElseThrow().name().equals(each.name()))
                .map(ServerConfig::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        lanes.add(new Lane(each.lane(), own, Optional.empty(), false));
      }
    }
    return lanes;
  }

  /** Of those on as many GPUs, if there are any, the one that differs in the fewest settings. */
  static Optional<Standing> nearest(Settings settings, List<Standing> standing) {
    return standing.stream()
        .min(
            Comparator.comparing(
                    (Standing each) ->
                        Double.compare(Derived.gpus(each.settings()), Derived.gpus(settings)) != 0)
                .thenComparingInt(
                    each -> Settings.varying(List.of(settings, each.settings())).size()));
  }
}
