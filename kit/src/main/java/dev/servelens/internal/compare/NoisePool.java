package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Majority;
import dev.servelens.internal.evidence.Noise;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The run-to-run noise that a study shows, for points with too few repeats of their own. */
final class NoisePool {
  /** Repeats at the same load need this many degrees of freedom to be used alone. */
  private static final double ENOUGH = 4;

  private static final int FEWEST_AGREEING = 4;

  /** Variants whose throughput scatters more than this do not agree. */
  private static final double WIDEST_AGREEMENT = 0.05;

  /** Noise changes with the load, so that of other loads is never taken to be below this. */
  private static final double FLOOR_OF_OTHER_LOADS = 0.005;

  /** Loads whose noise would differ this much by chance less often than this are unlike. */
  private static final double UNLIKE = 0.1;

  private final Map<Object, List<Point>> groups = new LinkedHashMap<>();
  private final Map<Object, Set<Object>> repeatedContests = new HashMap<>();
  private final Map<Object, Point> pointOfRun = new HashMap<>();
  private final Map<Object, Noise> repeats = new HashMap<>();
  private final Map<Object, Noise> agreements = new HashMap<>();

  /** An estimate, and the words for where it came from. */
  record Loan(Noise noise, Message source) {}

  NoisePool(List<Point> points) {
    for (Point point : points) {
      if (!point.clean().isEmpty() && !pointOfRun.containsKey(identity(point.runs().get(0)))) {
        point.runs().forEach(run -> pointOfRun.put(identity(run), point));
        groups.computeIfAbsent(Performance.contest(point), key -> new ArrayList<>()).add(point);
        groups.computeIfAbsent(Performance.system(point), key -> new ArrayList<>()).add(point);
        if (point.runs().size() > 1) {
          repeatedContests
              .computeIfAbsent(Performance.system(point), key -> new LinkedHashSet<>())
              .add(Performance.contest(point));
        }
      }
    }
  }

  /** Ids are unique only within a study, and a comparison may span two. */
  static Object identity(Run run) {
    return List.of(run.id(), run.origin());
  }

  /** The nearest evidence first: the same load before other loads, repeats before variants. */
  Loan lend(Pair pair, Gauge gauge) {
    Noise atLoad = otherRepeats(pair, gauge, Performance::contest);
    if (atLoad.freedom() >= ENOUGH) {
      return new Loan(atLoad, Message.of("compare.noise.load"));
    }
    Noise agreeing = sum(pair, Performance::contest, key -> agreement(key, gauge));
    if (agreeing.isKnown()) {
      return new Loan(atLoad.plus(agreeing), Message.of("compare.noise.variants"));
    }
    Noise anywhere =
        noisiestIfUnlike(pair, gauge)
            .orElseGet(() -> otherRepeats(pair, gauge, Performance::system));
    if (anywhere.isKnown()) {
      return new Loan(anywhere.atLeast(FLOOR_OF_OTHER_LOADS), Message.of("compare.noise.study"));
    }
    Noise far = sum(pair, Performance::system, key -> agreementAtAnyLoad(key, gauge));
    return new Loan(far.atLeast(FLOOR_OF_OTHER_LOADS), Message.of("compare.noise.other_variants"));
  }

  /** Where the loads differ in noise their average is too kind to some, so the worst is lent. */
  private Optional<Noise> noisiestIfUnlike(Pair pair, Gauge gauge) {
    Object own = Performance.contest(pair.a());
    List<Noise> loads =
        Stream.of(pair.a(), pair.b())
            .map(Performance::system)
            .distinct()
            .flatMap(system -> repeatedContests.getOrDefault(system, Set.of()).stream())
            .filter(contest -> !contest.equals(own))
            .map(contest -> repeatsOf(contest, gauge))
            .filter(Noise::isKnown)
            .sorted(Comparator.comparingDouble(Noise::variance))
            .toList();
    return loads.size() > 1 && loads.get(loads.size() - 1).chanceOfExceeding(loads.get(0)) < UNLIKE
        ? Optional.of(loads.get(loads.size() - 1))
        : Optional.empty();
  }

  private Noise repeatsOf(Object key, Gauge gauge) {
    return repeats.computeIfAbsent(List.of(key, gauge), absent -> pooled(members(key), gauge));
  }

  private static Noise sum(
      Pair pair, Function<Point, Object> keyOf, Function<Object, Noise> noiseOf) {
    return Stream.of(pair.a(), pair.b())
        .map(keyOf)
        .distinct()
        .map(noiseOf)
        .reduce(Noise.NONE, Noise::plus);
  }

  private Noise otherRepeats(Pair pair, Gauge gauge, Function<Point, Object> keyOf) {
    Noise all = sum(pair, keyOf, key -> repeatsOf(key, gauge));
    List<Point> own = new ArrayList<>();
    for (Point side : List.of(pair.a(), pair.b())) {
      Point whole = pointOfRun.get(identity(side.runs().get(0)));
      if (whole != null && !own.contains(whole)) {
        own.add(whole);
      }
    }
    return all.minus(pooled(own, gauge));
  }

  private List<Point> members(Object key) {
    return groups.getOrDefault(key, List.of());
  }

  private static Noise pooled(List<Point> points, Gauge gauge) {
    return Noise.pooled(points.stream().map(gauge::values));
  }

  private Noise agreementAtAnyLoad(Object system, Gauge gauge) {
    Object key = List.of(system, gauge);
    Noise known = agreements.get(key);
    if (known == null) {
      known =
          members(system).stream()
              .map(Performance::contest)
              .distinct()
              .map(contest -> agreement(contest, gauge))
              .reduce(Noise.NONE, Noise::plus);
      agreements.put(key, known);
    }
    return known;
  }

  /** Variants whose throughput agrees stand in for repeats, with one run each. */
  private Noise agreement(Object contest, Gauge gauge) {
    return agreements.computeIfAbsent(
        List.of(contest, gauge),
        absent ->
            Majority.among(lastRuns(agreeing(members(contest)), gauge), FEWEST_AGREEING)
                .map(Majority::noise)
                .orElse(Noise.NONE));
  }

  private static List<Point> agreeing(List<Point> variants) {
    Optional<Gauge> leading =
        variants.stream()
            .flatMap(point -> Performance.leading(point).stream())
            .findFirst()
            .map(Gauge::of);
    if (leading.isEmpty()) {
      return List.of();
    }
    List<Point> measured =
        variants.stream().filter(point -> !leading.get().read(point).isEmpty()).toList();
    return Majority.among(lastRuns(measured, leading.get()), FEWEST_AGREEING)
        .filter(agreement -> agreement.noise().sd() <= WIDEST_AGREEMENT)
        .map(agreement -> agreement.members().stream().map(measured::get).toList())
        .orElse(List.of());
  }

  private static double[] lastRuns(List<Point> points, Gauge gauge) {
    return points.stream()
        .map(gauge::values)
        .filter(values -> values.length > 0)
        .mapToDouble(values -> values[values.length - 1])
        .toArray();
  }
}
