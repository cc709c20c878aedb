package dev.servelens.internal.energy;

import static dev.servelens.internal.record.Doubt.Severity.INFO;
import static dev.servelens.internal.record.Doubt.Severity.WARNING;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.gpu.CounterSpan;
import dev.servelens.internal.study.gpu.Metered;
import dev.servelens.internal.study.gpu.Series;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What casts doubt on a study's energy and cost. A study without samples or a price has none. */
public final class EnergyFindings {
  /** InferenceX's tolerance between a counter and the integral. */
  private static final double COUNTER_TOLERANCE = 0.05;

  /** Times are held in milliseconds. */
  private static final double GAP_TOLERANCE_SECONDS = 0.002;

  private final Energies energies;
  private final List<Doubt> findings = new ArrayList<>();

  private EnergyFindings(Energies energies) {
    this.energies = energies;
  }

  public static List<Doubt> of(Dataset data) {
    boolean nothing =
        data.wishes().gpuPrice().isEmpty()
            && data.facts(Metered.class).isEmpty()
            && data.facts(CounterSpan.class).isEmpty();
    return nothing ? List.of() : of(data, Energies.of(data));
  }

  public static List<Doubt> of(Dataset data, Energies energies) {
    EnergyFindings found = new EnergyFindings(energies);
    found.voided();
    found.idleCounted();
    found.counters();
    for (RunEnergy each : energies.all()) {
      each.metered().storedVerdict().ifPresent(stored -> found.storedVerdict(each, stored));
    }
    data.facts(CounterSpan.class).forEach(found::snapshots);
    if (data.wishes().gpuPrice().isPresent()) {
      found.unpriced();
    }
    return List.copyOf(found.findings);
  }

  /** One finding for each first reason; a failed run is another check's business. */
  private void voided() {
    Map<PowerFault, List<RunEnergy>> byFault = new EnumMap<>(PowerFault.class);
    for (RunEnergy each : energies.attempted()) {
      if (!each.isValid() && !each.faults().contains(PowerFault.INVALID_BENCHMARK_RESULT)) {
        byFault.computeIfAbsent(each.faults().get(0), absent -> new ArrayList<>()).add(each);
      }
    }
    byFault.forEach(this::voided);
  }

  private void voided(PowerFault fault, List<RunEnergy> voided) {
    DoubleStream gaps = voided.stream().mapToDouble(RunEnergy::largestGapSeconds);
    Message message =
        Message.of(fault == PowerFault.SAMPLE_GAP_EXCEEDED ? "energy.void.gap" : "energy.void")
            .with("count", voided.size())
            .with("reason", fault)
            .with("rule", energies.rule())
            .with("gap", gaps.filter(Double::isFinite).max().orElse(0));
    boolean undated =
        fault == PowerFault.SAMPLES_WITHOUT_TIME || fault == PowerFault.RUN_WITHOUT_TIME;
    add(fault.code(), undated ? INFO : WARNING, message, Message.of(adviceOn(fault)), voided);
  }

  private static String adviceOn(PowerFault fault) {
    return switch (fault) {
      case SAMPLE_GAP_EXCEEDED, SAMPLE_LOSS_EXCEEDED -> "energy.advice.gap";
      case MEASUREMENT_WINDOW_NOT_BRACKETED, GPU_IDLE -> "energy.advice.bracket";
      case SAMPLES_WITHOUT_TIME, DEVICES_NOT_IDENTIFIED -> "energy.advice.columns";
      case RUN_WITHOUT_TIME -> "energy.advice.run_time";
      case TELEMETRY_AMBIGUOUS, EXPECTED_GPU_COUNT_MISMATCH -> "energy.advice.gpus";
      default -> "energy.advice.package";
    };
  }

  private void idleCounted() {
    List<RunEnergy> padded = new ArrayList<>();
    for (RunEnergy each : energies.valid()) {
      int idle = each.metered().idleDevices().size();
      if (each.metered().manifest() == null && idle > 0 && idle < each.devices().size()) {
        padded.add(each);
      }
    }
    if (!padded.isEmpty()) {
      Message message =
          Message.of("energy.idle")
              .with("count", padded.size())
              .with("idle", padded.get(0).metered().idleDevices().size())
              .with("devices", padded.get(0).devices().size());
      add("idle_gpus_counted", WARNING, message, Message.of("energy.advice.gpus"), padded);
    }
  }

  private void counters() {
    List<RunEnergy> off =
        energies.valid().stream()
            .filter(each -> differ(each.joules(), each.counterJoules()))
            .toList();
    if (!off.isEmpty()) {
      add(
          "energy_counter_mismatch",
          WARNING,
          counterMessage(off.get(0).joules(), off.get(0).counterJoules()),
          Message.of("energy.advice.counter"),
          off);
    }
  }

  private void snapshots(CounterSpan span) {
    double sampled =
        span.sampled().stream()
            .map(Series::powered)
            .filter(series -> series.size() > 1)
            .mapToDouble(series -> PowerCurve.joules(series, series.span()))
            .sum();
    if (sampled > 0 && differ(sampled, span.joules())) {
      findings.add(
          Doubt.of("energy_counter_mismatch", WARNING, counterMessage(sampled, span.joules()))
              .advising(Message.of("energy.advice.counter"))
              .at(span.origin()));
    }
  }

  private static boolean differ(double sampled, double counted) {
    return counted > 0 && Math.abs(sampled / counted - 1) > COUNTER_TOLERANCE;
  }

  private static Message counterMessage(double sampled, double counted) {
    return Message.of("energy.counter")
        .with("sampled", Quantity.of(sampled, Unit.JOULES))
        .with("counted", Quantity.of(counted, Unit.JOULES))
        .with("change", sampled / counted - 1);
  }

  /**
   * The package does not name its rule, so a verdict that another rule explains is only remarked
   * on.
   */
  private void storedVerdict(RunEnergy each, PowerManifest.Verdict stored) {
    // A window's own verdict is about coverage; other faults show in that on the whole package.
    boolean publishable = Objects.requireNonNull(each.metered().manifest()).publishable();
    boolean storedValid = stored.valid() && (publishable || each.metered().faults().isEmpty());
    boolean sameVerdict = isSound(each, energies.rule()) == storedValid;
    boolean otherGap =
        Math.abs(stored.largestGapSeconds() - each.largestGapSeconds()) > GAP_TOLERANCE_SECONDS;
    if (sameVerdict && !otherGap) {
      return;
    }
    Message message =
        Message.of(
                sameVerdict
                    ? "energy.stored.gap"
                    : storedValid ? "energy.stored.valid" : "energy.stored.invalid")
            .with("window", stored.key())
            .with("rule", energies.rule())
            .with("reasons", each.faults())
            .with("stored", stored.reasons());
    if (sameVerdict) {
      message =
          message
              .with("gap", each.largestGapSeconds())
              .with("stored_gap", stored.largestGapSeconds());
    }
    Optional<CoverageRule> explaining =
        Stream.of(CoverageRule.values())
            .filter(rule -> !otherGap && isSound(each, rule) == storedValid)
            .findFirst();
    Message advice =
        explaining
            .map(rule -> Message.of("energy.advice.rule").with("rule", rule.code()))
            .orElse(Message.of("energy.advice.altered"));
    findings.add(
        Doubt.of("producer_verdict_mismatch", explaining.isPresent() ? INFO : WARNING, message)
            .advising(advice)
            .at(stored.origin())
            .about(each.run().stream().toList()));
  }

  private static boolean isSound(RunEnergy each, CoverageRule rule) {
    return each.metered().faults().isEmpty() && each.coverageFaults(rule).isEmpty();
  }

  private void unpriced() {
    List<RunEnergy> unknown =
        energies.all().stream()
            .filter(each -> each.run().isPresent() && Double.isNaN(each.gpus()))
            .toList();
    if (!unknown.isEmpty()) {
      add(
          "gpu_count_unknown",
          INFO,
          Message.of("energy.unpriced").with("count", unknown.size()),
          Message.of("energy.advice.price"),
          unknown);
    }
  }

  private void add(
      String code,
      Doubt.Severity severity,
      Message message,
      Message advice,
      List<RunEnergy> concerned) {
    findings.add(
        Doubt.of(code, severity, message)
            .advising(advice)
            .at(concerned.stream().map(each -> each.metered().origin()).toList())
            .about(concerned.stream().flatMap(each -> each.run().stream()).toList()));
  }
}
