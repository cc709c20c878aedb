package dev.servelens.internal.progress;

import dev.servelens.internal.compare.Pairing;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.decision.Choice;
import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Lanes;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges what is new in a study, lane by lane, against what stood at the last update. */
final class Steps {
  private static final List<Trend> GRAVEST =
      List.of(Trend.REGRESSION, Trend.PROGRESS, Trend.TRADE_OFF, Trend.NO_CHANGE, Trend.BASELINE);

  private final Ledger ledger;
  private final News news;
  private final Dataset all;
  private final Terms terms;
  private final boolean first;
  private final List<Footing> footings;

  Steps(Ledger ledger, News news, Wishes wishes, List<StoredUpdate> history) {
    this.ledger = ledger;
    this.news = news;
    this.all = ledger.dataset(ledger.facts(), wishes);
    this.terms =
        new Terms(
            wishes.margin().orElse(Contrasts.MARGIN),
            Tracking.measures(wishes, all.runs()),
            Set.of());
    this.footings = Footing.of(all, ledger, history, terms.measures());
    this.first =
        ledger.standing().stream().allMatch(each -> each.runs().isEmpty()) || isOtherWorkload();
  }

  /** Whether a pin makes another configuration stand, which is news by itself. */
  boolean isDecided() {
    return footings.stream()
        .anyMatch(
            footing ->
                footing.pinned().isPresent()
                    && !footing.pinned().equals(footing.stood().map(Standing::name)));
  }

  Step judge() {
    return first ? opening() : later();
  }

  /** Whether the study has left behind both what stood and every workload that it was run on. */
  private boolean isOtherWorkload() {
    Set<Object> workloads =
        ledger.standing().stream()
            .flatMap(each -> each.runs().stream())
            .map(run -> run.settings().only(Setting.Part.WORKLOAD).values())
            .collect(Collectors.toSet());
    List<BenchRun> fresh =
        all.runs().stream()
            .filter(run -> ledger.isFresh(run) && run.status() != BenchRun.Status.FAILED)
            .toList();
    List<Cell> cells = Evidence.of(all).cells();
    Set<String> stood = ledger.standing().stream().map(Standing::name).collect(Collectors.toSet());
    return footings.size() == 1
        && !fresh.isEmpty()
        && Collections.disjoint(stood, ledger.present())
        && fresh.stream()
            .noneMatch(
                run -> workloads.contains(run.settings().only(Setting.Part.WORKLOAD).values()))
        && Pairing.of(
                cells.stream().filter(cell -> stood.contains(cell.config())).toList(),
                cells.stream().filter(cell -> ledger.present().contains(cell.config())).toList(),
                Set.of())
            .isEmpty();
  }

  /** With nothing earlier to compare with, the page is that of the study's report. */
  private Step opening() {
    Dataset view = view(all, ledger.present());
    DecisionPage page = DecisionPage.of(view, Opening.of(view));
    List<Round> rounds = new ArrayList<>();
    footings.forEach(footing -> opened(footing, view, page.choices()).ifPresent(rounds::add));
    if (rounds.isEmpty()) {
      // Nothing was measured: the last server that started stands.
      all.configurations().stream()
          .filter(config -> config.works() && !config.starts().isEmpty())
          .max(Comparator.comparing(config -> config.starts().stream().anyMatch(ledger::isNew)))
          .ifPresent(config -> rounds.add(opens(Standing.of("", config), false)));
    }
    return new Step(rounds, terms.measures(), view, page, List.of());
  }

  /** The author's pin, else what the page recommends, else the best in the first metric. */
  private Optional<Round> opened(Footing footing, Dataset data, List<Choice> choices) {
    Lane lane = footing.lane();
    Predicate<String> held = name -> config(data, name).isPresent();
    Stream<String> recommended =
        choices.stream()
            .filter(any -> all.wishes().track().isEmpty())
            .flatMap(choice -> choice.favoured().stream())
            .filter(lane::has)
            .map(Cell::config);
    // Figures in sentences do not unseat what their author calls the baseline.
    Stream<String> called =
        Lanes.of(all).all().stream()
            .flatMap(each -> each.baseline().stream())
            .filter(lane.configs()::contains)
            .filter(
                any ->
                    Evidence.of(data).cells().stream()
                        .filter(lane::has)
                        .anyMatch(cell -> cell.source() == BenchRun.Kind.PROSE));
    Stream<String> best =
        terms.measures().stream().flatMap(each -> Tracking.best(data, lane::has, each).stream());
    Stream<String> working =
        data.configurations().stream()
            .filter(config -> config.works() && lane.configs().contains(config.name()))
            .map(ServerConfig::name);
    return Stream.of(
            footing.pinned().stream(), lane.baseline().stream(), recommended, called, best, working)
        .flatMap(Function.identity())
        .filter(held)
        .findFirst()
        .flatMap(name -> config(data, name))
        .map(config -> opens(Standing.of(lane.name(), config), footing.pinned().isPresent()));
  }

  private static Round opens(Standing standing, boolean pinned) {
    return new Round(
        Trend.BASELINE, Optional.empty(), false, standing, List.of(), Optional.empty(), pinned);
  }

  private Step later() {
    Map<String, Standing> earlier = new HashMap<>();
    Map<String, Remeasured> references = new HashMap<>();
    Set<BenchRun> gone = new HashSet<>();
    Set<String> told = new HashSet<>();
    for (Footing footing : footings) {
      told.addAll(candidates(footing));
      ServerConfig config =
          footing.lane().baseline().flatMap(name -> config(all, name)).orElse(null);
      if (config != null) {
        Standing before = before(footing, config);
        Remeasured now = Remeasured.of(before, config, ledger, all.wishes(), terms);
        earlier.put(config.name(), before);
        references.put(config.name(), now);
        gone.addAll(config.runs());
        now.standing().runs().forEach(gone::remove);
        told.add(config.name());
      }
    }
    all.starts().stream().filter(ledger::isNew).map(all::configOf).forEach(told::add);
    Dataset current =
        ledger.dataset(
            ledger.facts().stream()
                .filter(fact -> !(fact instanceof BenchRun run && gone.contains(run)))
                .toList(),
            all.wishes());
    Dataset view = view(withoutSpentPins(current), told);
    List<Round> rounds = new ArrayList<>();
    for (Footing footing : footings) {
      String name = footing.lane().baseline().orElse("");
      Standing before = earlier.get(name);
      Remeasured now = references.get(name);
      if (before == null || now == null) {
        opened(footing, view, List.of()).ifPresent(rounds::add);
      } else {
        rounds.add(round(footing, before, now, view));
      }
    }
    rounds.sort(
        Comparator.comparing((Round round) -> !round.isActive())
            .thenComparingInt(round -> GRAVEST.indexOf(round.trend())));
    List<Choice> choices = rounds.stream().flatMap(round -> round.choice().stream()).toList();
    List<BenchRun> open =
        footings.stream()
            .flatMap(
                footing -> Stream.ofNullable(references.get(footing.lane().baseline().orElse(""))))
            .flatMap(now -> now.open().stream())
            .toList();
    return new Step(
        rounds, terms.measures(), view, new DecisionPage(ofChoices(view, choices), choices), open);
  }

  /**
   * Without the author's results on other configurations, which the page would give as its answer.
   */
  private Dataset ofChoices(Dataset view, List<Choice> choices) {
    Set<String> shown =
        choices.stream()
            .flatMap(choice -> choice.pair().sides())
            .map(Cell::config)
            .collect(Collectors.toSet());
    List<TimelineEntry> aside =
        view.facts(TimelineEntry.class).stream()
            .filter(
                entry ->
                    !shown.isEmpty()
                        && Subjects.of(entry, view.whole(), ledger)
                            .filter(name -> !shown.contains(name))
                            .isPresent())
            .toList();
    Predicate<Fact> isAside =
        fact ->
            fact instanceof Quote quote
                && quote.kind() == Quote.Kind.RESULT
                && aside.stream().anyMatch(entry -> entry.covers(quote.origin()));
    return view.facts().stream().noneMatch(isAside)
        ? view
        : view.subset(view.facts().stream().filter(isAside.negate()).toList());
  }

  /** A lane's baseline as the earlier updates had it. */
  private Standing before(Footing footing, ServerConfig config) {
    Optional<Standing> stood = footing.stood().filter(each -> each.name().equals(config.name()));
    return new Standing(
        footing.lane().name(),
        config.name(),
        stood
            .map(Standing::runs)
            .orElseGet(() -> config.runs().stream().filter(run -> !ledger.isFresh(run)).toList()),
        stood.map(Standing::starts).orElse(config.starts()));
  }

  /**
   * Those with new runs, the one that is pinned, and those that could not be compared until the
   * baseline was run where they had been.
   */
  private List<String> candidates(Footing footing) {
    Lane lane = footing.lane();
    Map<Boolean, Set<Object>> points =
        lane.baseline().flatMap(name -> config(all, name)).stream()
            .flatMap(config -> config.runs().stream())
            .collect(
                Collectors.partitioningBy(
                    ledger::isFresh, Collectors.mapping(Performance::point, Collectors.toSet())));
    BiPredicate<ServerConfig, Boolean> meets =
        (config, fresh) ->
            config.runs().stream()
                .map(Performance::point)
                .anyMatch(points.getOrDefault(fresh, Set.of())::contains);
    return all.configurations().stream()
        .filter(config -> lane.configs().contains(config.name()))
        .filter(config -> !lane.baseline().equals(Optional.of(config.name())))
        .filter(
            config ->
                config.runs().stream().anyMatch(ledger::isFresh)
                    || footing.pinned().equals(Optional.of(config.name()))
                    || (meets.test(config, true) && !meets.test(config, false)))
        .map(ServerConfig::name)
        .toList();
  }

  private Round round(Footing footing, Standing before, Remeasured now, Dataset view) {
    List<String> candidates = candidates(footing);
    Set<String> rivals = new LinkedHashSet<>(candidates);
    rivals.add(before.name());
    Lane lane =
        new Lane(footing.lane().name(), rivals, footing.lane().baseline(), footing.lane().stated());
    Weighing weighing = new Weighing(view, terms, ledger::isFresh);
    List<Attempt> others = candidates.stream().map(name -> weighing.of(name, lane)).toList();
    Optional<Attempt> best = best(others, Attempt.Outcome.BETTER, weighing, view);
    String name = footing.pinned().or(() -> best.map(Attempt::name)).orElse(before.name());
    Optional<Attempt> successor =
        others.stream().filter(each -> each.name().equals(name)).findFirst();
    // A worse configuration is a regression only where the study holds nothing else.
    boolean replaced =
        ledger.present().size() == 1 && footings.size() == 1 && footing.pinned().isEmpty();
    Optional<Attempt> decisive =
        Stream.of(
                successor.stream(),
                best.stream(),
                now.attempt().stream().filter(each -> trend(each) != Trend.NO_CHANGE),
                best(others, Attempt.Outcome.MIXED, weighing, view).stream(),
                others.stream().filter(each -> replaced && each.isLoss()))
            .flatMap(Function.identity())
            .findFirst();
    Standing after =
        successor
            .flatMap(any -> config(view, name))
            .map(config -> Standing.of(lane.name(), config))
            .orElse(now.standing());
    return new Round(
        before.runs().isEmpty() && others.isEmpty()
            ? Trend.BASELINE
            : decisive.map(Steps::trend).orElse(Trend.NO_CHANGE),
        Optional.of(before),
        footing.stood().filter(each -> !each.name().equals(before.name())).isPresent(),
        after,
        Stream.concat(others.stream(), now.attempt().stream()).toList(),
        decisive,
        footing.pinned().isPresent());
  }

  private static Trend trend(Attempt attempt) {
    return switch (attempt.outcome()) {
      case BETTER -> Trend.PROGRESS;
      case WORSE, MISSES_TARGET -> Trend.REGRESSION;
      case MIXED -> Trend.TRADE_OFF;
      case SAME, UNDECIDED, WRITTEN, UNLIKE, UNPAIRED -> Trend.NO_CHANGE;
    };
  }

  /**
   * Of the attempts with one outcome, the one that the evidence ranks first in the metric that
   * decided.
   */
  private static Optional<Attempt> best(
      List<Attempt> attempts, Attempt.Outcome outcome, Weighing weighing, Dataset view) {
    Function<Attempt, Measure> lead = each -> each.balance().orElseThrow().lead().measure();
    List<Attempt> alike = attempts.stream().filter(each -> each.outcome() == outcome).toList();
    Measure measure =
        alike.stream().map(lead).min(Comparator.comparingInt(weighing::rank)).orElse(null);
    if (measure == null) {
      return Optional.empty();
    }
    Map<String, Attempt> leaders = new LinkedHashMap<>();
    alike.stream()
        .filter(each -> lead.apply(each).equals(measure))
        .forEach(each -> leaders.put(each.name(), each));
    // They are ranked where the standing configuration was run too.
    Set<Cell> paired =
        leaders.values().stream()
            .flatMap(each -> each.pairs().stream())
            .map(judged -> judged.pair().b())
            .collect(Collectors.toSet());
    return Tracking.best(view, paired::contains, measure)
        .map(leaders::get)
        .or(() -> leaders.values().stream().findFirst());
  }

  /** Without the pins whose work is done, which the page would miss among fewer configurations. */
  private static Dataset withoutSpentPins(Dataset data) {
    List<ServerConfig> configs = data.configurations();
    Predicate<Stated> known = wish -> Baselines.stated(data, wish.text(), configs).isPresent();
    Predicate<Pins.Pin> spent =
        pin ->
            switch (pin.kind()) {
              case LANES -> known.test(pin.value());
              case PLANNED ->
                  Baselines.stated(data, pin.value().text(), configs)
                      .filter(config -> !config.runs().isEmpty())
                      .isPresent();
              default -> false;
            };
    Wishes wishes = data.wishes();
    Pins left = new Pins(wishes.pins().all().stream().filter(spent.negate()).toList());
    return data.withWishes(
        (wishes.baseline().filter(known).isPresent() ? wishes.withoutBaseline() : wishes)
            .withPins(left));
  }

  /** Some configurations, with those that are pinned, and of the worklog's words the new ones. */
  private Dataset view(Dataset data, Set<String> configs) {
    Set<String> kept = new HashSet<>(configs);
    Stream.of(Pins.Kind.PRODUCTION, Pins.Kind.CHOOSE)
        .flatMap(kind -> data.wishes().pins().value(kind).stream())
        .flatMap(wish -> Baselines.stated(data, wish.text(), data.configurations()).stream())
        .forEach(config -> kept.add(config.name()));
    List<Quote> quotes = news.quotes();
    List<Origin> entries = news.entries().stream().map(TimelineEntry::origin).toList();
    Predicate<Fact> wanted =
        fact -> {
          if (fact instanceof BenchRun run) {
            return kept.contains(data.configOf(run));
          } else if (fact instanceof Start start) {
            return kept.contains(data.configOf(start));
          } else if (fact instanceof TimelineEntry entry) {
            return entries.contains(entry.origin())
                || quotes.stream().anyMatch(quote -> entry.covers(quote.origin()));
          }
          return !(fact instanceof Quote quote) || quotes.contains(quote);
        };
    return data.subset(data.facts().stream().filter(wanted).toList());
  }

  private static Optional<ServerConfig> config(Dataset data, String name) {
    return data.configurations().stream().filter(each -> each.name().equals(name)).findFirst();
  }
}
