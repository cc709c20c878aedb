package dev.servelens.internal.progress;

import dev.servelens.internal.check.Marker;
import dev.servelens.internal.compare.Comparisons;
import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges what is new in a study against the configuration that stood at the last update. */
public final class Steps {

  /** An undecided change within this many standard deviations is taken for one more repeat. */
  private static final double LIKE_A_REPEAT = 2;

  private final Dataset data;
  private final Standing before;
  private final Set<String> seen;
  private final Set<String> pending;
  private final Fingerprints prints;
  private final Fingerprints stood;
  private final Terms terms;
  private final Set<String> standingConfigs = new TreeSet<>();

  private Steps(Dataset data, List<StoredUpdate> history, Terms terms) {
    Optional<StoredUpdate> last = history.stream().reduce((earlier, later) -> later);
    this.data = data;
    this.before = last.map(Standing::of).orElse(Standing.NONE);
    this.seen =
        history.stream().flatMap(update -> update.seen().stream()).collect(Collectors.toSet());
    this.pending = Set.copyOf(last.map(StoredUpdate::pending).orElse(List.of()));
    this.prints = new Fingerprints(data);
    this.terms =
        new Terms(
            terms.margin(),
            Tracking.measures(
                data.wishes(),
                Stream.concat(before.runs().stream(), data.runs().stream()).toList()),
            terms.across());
    // Redaction changes stored settings, so a run in common is proof too.
    this.stood = new Fingerprints(Dataset.of("", Wishes.NONE, before.runs()));
    for (ServerConfig config : data.configurations()) {
      if (isStanding(config)
          || config.runs().stream().map(prints::of).anyMatch(stood.all()::contains)) {
        standingConfigs.add(config.name());
      }
    }
  }

  /** Empty when the study holds nothing that the earlier updates did not have. */
  public static Optional<Step> next(Dataset data, List<StoredUpdate> history, Terms terms) {
    Steps steps = new Steps(data, history, terms);
    return !history.isEmpty() && steps.seen.containsAll(steps.prints.all())
        ? Optional.empty()
        : Optional.of(steps.judge());
  }

  /**
   * A file's name becomes a variant only beside a rival, so a rewritten file may gain or lose it.
   */
  private boolean isStanding(ServerConfig config) {
    List<String> differing = Settings.varying(List.of(config.settings(), before.settings()));
    return differing.isEmpty()
        || (differing.equals(List.of(Setting.VARIANT))
            && config.settings().has(Setting.VARIANT) != before.settings().has(Setting.VARIANT)
            && config.runs().stream()
                .anyMatch(
                    run ->
                        before.runs().stream()
                            .anyMatch(stored -> stored.id().endsWith("/" + run.id()))));
  }

  private Step judge() {
    if (before.runs().isEmpty()) {
      return opening();
    }
    List<Attempt> attempts = attempts();
    Optional<Attempt> again = attempts.stream().filter(Attempt::again).findFirst();
    Optional<Attempt> best = best(attempts);
    if (best.isPresent()) {
      return step(Trend.PROGRESS, attempts, best);
    }
    if (standingConfigs.isEmpty() && !attempts.isEmpty()) {
      if (attempts.stream().allMatch(each -> each.outcome() == Attempt.Outcome.UNPAIRED)) {
        return opening();
      }
      // The input no longer holds the standing configuration, and one other has taken its place.
      if (attempts.size() == 1 && attempts.get(0).isLoss()) {
        return step(Trend.REGRESSION, attempts, Optional.of(attempts.get(0)));
      }
    }
    return step(
        again.filter(Attempt::isLoss).isPresent() ? Trend.REGRESSION : Trend.NO_CHANGE,
        attempts,
        again);
  }

  private Step opening() {
    Standing first = Tracking.opening(data, terms.measures());
    return step(Trend.BASELINE, first, List.of(), Optional.empty(), List.of());
  }

  private Step step(Trend trend, List<Attempt> attempts, Optional<Attempt> decisive) {
    List<BenchRun> open = new ArrayList<>();
    Standing after = before;
    if (decisive.isPresent()) {
      Attempt won = decisive.get();
      after = won.again() ? updated(won, open) : Standing.of(won.name(), won.runs(), data);
    }
    if (decisive.filter(attempt -> !attempt.again()).isEmpty()) {
      // A study names its configurations by what tells them apart, so the name may have changed.
      after =
          new Standing(
              standingConfigs.stream().findFirst().orElse(after.name()),
              after.runs(),
              after.starts());
    }
    return step(trend, after, attempts, decisive, open);
  }

  private Step step(
      Trend trend,
      Standing after,
      List<Attempt> attempts,
      Optional<Attempt> decisive,
      List<BenchRun> open) {
    List<Fact> news =
        data.facts().stream()
            .filter(fact -> !prints.of(fact).isEmpty() && !seen.contains(prints.of(fact)))
            .toList();
    List<String> told = news.stream().map(prints::of).toList();
    List<String> untold = open.stream().map(prints::of).toList();
    return new Step(trend, after, terms.measures(), attempts, decisive, news, told, untold);
  }

  /**
   * New runs replace the old ones at a load that changed and join them at one that did not. A large
   * change that is not yet proved would spoil either, so its runs stay open.
   */
  private Standing updated(Attempt attempt, List<BenchRun> open) {
    Set<String> replaced = new HashSet<>();
    for (Judged judged : attempt.pairs()) {
      if (judged.changes().stream().anyMatch(change -> change.verdict().isDifferent())) {
        judged.pair().a().runs().forEach(run -> replaced.add(print(run)));
      } else if (judged.leading().filter(this::isLarge).isPresent()) {
        open.addAll(judged.pair().b().runs());
      }
    }
    Standing added =
        Standing.of(
            attempt.name(),
            attempt.runs().stream().filter(run -> !open.contains(run)).toList(),
            data);
    // All its runs must have one set of server settings, redacted or not.
    Settings server = attempt.runs().get(0).settings().only(Setting.Part.SERVER);
    Predicate<String> ofClient = name -> Setting.partOf(name) != Setting.Part.SERVER;
    List<BenchRun> kept =
        before.runs().stream()
            .filter(run -> !replaced.contains(print(run)))
            .map(run -> run.withSettings(run.settings().only(ofClient).with(server)))
            .toList();
    Set<String> serving =
        kept.stream()
            .flatMap(run -> Stream.ofNullable(run.link()))
            .map(BenchRun.Link::key)
            .collect(Collectors.toSet());
    return new Standing(
        before.name(),
        Stream.concat(kept.stream(), added.runs().stream()).toList(),
        Stream.concat(
                before.starts().stream().filter(start -> serving.contains(start.key())),
                added.starts().stream())
            .toList());
  }

  private boolean isLarge(Contrast change) {
    double usual = Double.isNaN(change.noise()) ? 0 : LIKE_A_REPEAT * change.noise();
    return Math.abs(change.change().centre()) > Math.max(terms.margin(), usual);
  }

  private List<Attempt> attempts() {
    Map<String, List<BenchRun>> tried = new LinkedHashMap<>();
    for (ServerConfig config : data.configurations()) {
      List<BenchRun> fresh = config.runs().stream().filter(this::isFresh).toList();
      if (!fresh.isEmpty()) {
        tried.put(config.name(), standingConfigs.contains(config.name()) ? fresh : config.runs());
      }
    }
    Dataset earlier = earlierRuns();
    Dataset candidates = data.subset(tried.values().stream().flatMap(List::stream).toList());
    Map<String, List<Judged>> pairs =
        Comparisons.ofEach(earlier, candidates, terms).pairs().stream()
            .collect(Collectors.groupingBy(judged -> judged.pair().b().config()));
    List<Target> targets = Target.all(data.wishes());
    Marker was = new Marker(earlier.whole(), targets);
    Marker now = new Marker(data, targets);
    Function<Pair, List<Target>> lost = pair -> now.lost(pair.b(), was.card(pair.a()));
    List<Attempt> attempts = new ArrayList<>();
    tried.forEach(
        (name, runs) -> {
          List<Judged> own = pairs.getOrDefault(name, List.of());
          attempts.add(Attempt.of(name, standingConfigs.contains(name), runs, own, lost));
        });
    return attempts;
  }

  /** Of the better attempts, the one that the evidence ranks first in the metric that decided. */
  private Optional<Attempt> best(List<Attempt> attempts) {
    List<Attempt> better =
        attempts.stream()
            .filter(each -> each.outcome() == Attempt.Outcome.BETTER)
            .sorted(Comparator.comparing(each -> !each.gainsInFirst()))
            .toList();
    if (better.isEmpty()) {
      return Optional.empty();
    }
    Attempt first = better.get(0);
    Set<String> names =
        better.stream()
            .filter(each -> each.gainsInFirst() == first.gainsInFirst())
            .map(Attempt::name)
            .collect(Collectors.toSet());
    Measure measure = first.deciding().orElseThrow().measure();
    String name =
        Tracking.best(data, cell -> names.contains(cell.config()), measure).orElse(first.name());
    return better.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /**
   * The standing runs. Where the study still holds them all they are its own, so that a change is
   * judged just as {@code compare} judges it; else they are the stored ones.
   */
  private Dataset earlierRuns() {
    List<BenchRun> held =
        data.runs().stream().filter(run -> stood.all().contains(prints.of(run))).toList();
    boolean whole =
        held.size() == before.runs().size()
            && held.stream().map(data::configOf).distinct().count() == 1;
    return whole ? data.subset(held) : Dataset.of(before.name(), data.wishes(), before.facts());
  }

  private String print(BenchRun run) {
    return stood.of(run).isEmpty() ? prints.of(run) : stood.of(run);
  }

  private boolean isFresh(BenchRun run) {
    return !seen.contains(prints.of(run)) || pending.contains(prints.of(run));
  }
}
