package dev.servelens.internal.study;

import dev.servelens.internal.record.Stated;
import dev.servelens.internal.vocabulary.Metric;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the study file says about the analysis rather than the reading. Each analysis parses its own
 * entries, and reports a mistake at the entry's origin.
 *
 * @param targets limits such as {@code ttft_ms_p90<500}
 * @param scores formulas by name, such as {@code 16.8 * output_tps + 2.8 * input_tps}
 * @param thresholds the validity checks' thresholds by name
 * @param baseline the configuration, or a selection such as {@code tp=2}, that others are compared
 *     with
 * @param gpuPrice per GPU and hour
 * @param currency the price's, or empty
 * @param energyRule the coverage rule's name
 * @param track the metrics that progress updates follow
 * @param names the user's names for configurations, by the names that they would otherwise have
 * @param metrics those that the user derived
 * @param demand what a plan is to serve: {@code rate}, {@code require} and workload settings
 * @param pins what the author has decided
 * @param zone the time zone in which the author reads times
 * @param margin the share within which a change counts as none
 */
public record Wishes(
    List<Stated> targets,
    Map<String, Stated> scores,
    Map<String, Stated> thresholds,
    Optional<Stated> baseline,
    OptionalDouble gpuPrice,
    String currency,
    Optional<Stated> energyRule,
    List<Stated> track,
    Map<String, Stated> names,
    List<Metric> metrics,
    Map<String, Stated> demand,
    Pins pins,
    Optional<ZoneId> zone,
    OptionalDouble margin) {
  /** A comma before the next name; a value may hold one. */
  private static final Pattern BETWEEN = Pattern.compile("[,;]\\s?+(?=[\\w.-]{1,80}+=)");

  public static final Wishes NONE =
      new Wishes(
          List.of(),
          Map.of(),
          Map.of(),
          Optional.empty(),
          OptionalDouble.empty(),
          "",
          Optional.empty(),
          List.of(),
          Map.of(),
          List.of(),
          Map.of(),
          Pins.NONE,
          Optional.empty(),
          OptionalDouble.empty());

  /**
   * These wishes, with the other's wherever these are silent. Targets replace, and do not add up.
   */
  public Wishes over(Wishes other) {
    return new Wishes(
        targets.isEmpty() ? other.targets : targets,
        merged(other.scores, scores),
        merged(other.thresholds, thresholds),
        baseline.or(() -> other.baseline),
        gpuPrice.isPresent() ? gpuPrice : other.gpuPrice,
        currency.isEmpty() ? other.currency : currency,
        energyRule.or(() -> other.energyRule),
        track.isEmpty() ? other.track : track,
        merged(other.names, names),
        Stream.concat(metrics.stream(), other.metrics.stream()).distinct().toList(),
        merged(other.demand, demand),
        pins.over(other.pins),
        zone.or(() -> other.zone),
        margin.isPresent() ? margin : other.margin);
  }

  /** With these targets from the command line, if there are any. */
  public Wishes withTargets(List<String> typed) {
    List<Stated> chosen = typed.isEmpty() ? targets : typed.stream().map(Stated::typed).toList();
    return edited(copy -> copy.targets = chosen);
  }

  /** With this baseline from the command line, if there is one. */
  public Wishes withBaseline(@Nullable String typed) {
    Optional<Stated> chosen = Optional.ofNullable(typed).map(Stated::typed).or(() -> baseline);
    return edited(copy -> copy.baseline = chosen);
  }

  /** With these tracked metrics from the command line, if there are any. */
  public Wishes withTrack(List<String> typed) {
    List<Stated> chosen = typed.isEmpty() ? track : typed.stream().map(Stated::typed).toList();
    return edited(copy -> copy.track = chosen);
  }

  /** With these thresholds, each written {@code name=value}. */
  public Wishes withThresholds(List<String> typed) {
    Map<String, Stated> named = new LinkedHashMap<>();
    for (String text : typed) {
      Assignment pair = Assignment.parse("--threshold", text);
      named.put(pair.name(), Stated.typed(pair.value()));
    }
    return edited(copy -> copy.thresholds = merged(thresholds, named));
  }

  /** With these parts of a demand, each written {@code name=value}; one text may list several. */
  public Wishes withDemand(List<String> typed) {
    Map<String, Stated> parts = new LinkedHashMap<>(demand);
    typed.stream()
        .flatMap(BETWEEN::splitAsStream)
        .map(text -> Assignment.parse("--shape", text))
        .forEach(pair -> parts.put(pair.name(), Stated.typed(pair.value())));
    return edited(copy -> copy.demand = Collections.unmodifiableMap(parts));
  }

  public static boolean isPrice(double perGpuHour) {
    return perGpuHour >= 0 && Double.isFinite(perGpuHour);
  }

  /** With this price, and this currency unless it is empty. */
  public Wishes withPrice(double perGpuHour, String unit) {
    return edited(
        copy -> {
          copy.gpuPrice = OptionalDouble.of(perGpuHour);
          copy.currency = unit.isEmpty() ? currency : unit;
        });
  }

  public Wishes withEnergyRule(String rule) {
    return edited(copy -> copy.energyRule = Optional.of(Stated.typed(rule)));
  }

  public Wishes withPins(Pins other) {
    return edited(copy -> copy.pins = other);
  }

  /** What the others are measured against: the baseline, or else the production configuration. */
  public Optional<Stated> reference() {
    return baseline.or(() -> pins.value(Pins.Kind.PRODUCTION));
  }

  public Wishes withoutBaseline() {
    return edited(copy -> copy.baseline = Optional.empty());
  }

  public Wishes withZone(Optional<ZoneId> other) {
    return edited(copy -> copy.zone = other);
  }

  public Wishes withMargin(double share) {
    return edited(copy -> copy.margin = OptionalDouble.of(share));
  }

  public Wishes withNames(Map<String, Stated> other) {
    return edited(copy -> copy.names = other);
  }

  public Wishes withMetrics(List<Metric> other) {
    return edited(copy -> copy.metrics = List.copyOf(other));
  }

  private static Map<String, Stated> merged(Map<String, Stated> under, Map<String, Stated> above) {
    Map<String, Stated> both = new LinkedHashMap<>(under);
    both.putAll(above);
    return Collections.unmodifiableMap(both);
  }

  private Wishes edited(Consumer<Copy> edit) {
    Copy copy = new Copy();
    edit.accept(copy);
    return new Wishes(
        copy.targets,
        copy.scores,
        copy.thresholds,
        copy.baseline,
        copy.gpuPrice,
        copy.currency,
        copy.energyRule,
        copy.track,
        copy.names,
        copy.metrics,
        copy.demand,
        copy.pins,
        copy.zone,
        copy.margin);
  }

  /** These wishes, while some are being replaced. */
  private final class Copy {
    List<Stated> targets = targets();
    Map<String, Stated> scores = scores();
    Map<String, Stated> thresholds = thresholds();
    Optional<Stated> baseline = baseline();
    OptionalDouble gpuPrice = gpuPrice();
    String currency = currency();
    Optional<Stated> energyRule = energyRule();
    List<Stated> track = track();
    Map<String, Stated> names = names();
    List<Metric> metrics = metrics();
    Map<String, Stated> demand = demand();
    Pins pins = pins();
    Optional<ZoneId> zone = zone();
    OptionalDouble margin = margin();
  }
}
