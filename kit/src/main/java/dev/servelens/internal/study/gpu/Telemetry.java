package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.read.telemetry.PowerWindow;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Facts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties GPU readings, power packages, metrics dumps and monitoring exports to runs. */
public final class Telemetry {
  private final List<BenchRun> runs;
  private final List<PowerWindow> windows;
  private final Packages packages;
  private final Neighbourhood neighbourhood;
  private final List<Fact> found = new ArrayList<>();

  private Telemetry(List<Fact> facts, List<Recording> recordings) {
    this.runs = Facts.of(BenchRun.class, facts);
    this.windows = Facts.of(PowerWindow.class, facts);
    this.packages = new Packages(facts, recordings);
    List<String> subjects =
        Stream.concat(runs.stream(), windows.stream().filter(window -> !window.isPackaged()))
            .map(fact -> fact.origin().file())
            .toList();
    this.neighbourhood = new Neighbourhood(subjects, recordings);
  }

  /**
   * The facts with pairs of dumps subtracted, and with a {@link Metered} and a {@link GpuUse} for
   * each run that samples may be of. The runs must have their final settings.
   */
  public static List<Fact> join(List<Fact> read) {
    List<Fact> facts = new ArrayList<>(GpuPanels.merge(Monitors.join(DumpPairs.subtract(read))));
    if (facts.stream()
        .anyMatch(
            fact ->
                fact instanceof GpuReading
                    || fact instanceof PowerWindow
                    || fact instanceof PowerManifest)) {
      List<Recording> recordings = Recording.all(facts);
      facts.addAll(new Telemetry(facts, recordings).link());
      facts.addAll(CounterPairs.subtract(recordings));
    }
    return facts;
  }

  private List<Fact> link() {
    Map<String, Metered> packaged = new LinkedHashMap<>();
    packages.meter(runs).forEach(metered -> packaged.putIfAbsent(metered.id(), metered));
    Offsets offsets = new Offsets(neighbourhood);
    for (BenchRun run : runs) {
      Metered metered = packaged.remove(run.id());
      if (metered == null) {
        metered = meter(run, LoadWindow.of(run).orElse(null), run.settings(), null);
        offsets.see(metered);
      }
      found.add(metered);
      GpuUse.of(run, readingsOf(metered)).ifPresent(found::add);
    }
    found.addAll(packaged.values());
    for (PowerWindow window : windows) {
      if (!window.isPackaged()) {
        Metered metered =
            meter(
                window,
                LoadWindow.between(window.start(), window.end()).orElse(null),
                Settings.EMPTY,
                window);
        offsets.see(metered);
        found.add(metered);
      }
    }
    found.addAll(packages.missingWindows());
    found.addAll(offsets.findings());
    return found;
  }

  private Metered meter(
      Fact subject, @Nullable LoadWindow window, Settings settings, @Nullable PowerWindow stated) {
    String file = subject.origin().file();
    List<Recording> during = window == null ? List.of() : neighbourhood.during(file, window);
    Devices devices =
        window == null || during.isEmpty()
            ? new Devices(List.of(), 0, List.of(whyNone(file, window)))
            : Devices.of(during, window, settings);
    String id = stated != null ? stated.id() : ((BenchRun) subject).id();
    return new Metered(
        subject.origin(),
        id,
        stated == null,
        window,
        devices.series(),
        devices.idle(),
        devices.faults(),
        stated,
        null);
  }

  private PowerFault whyNone(String file, @Nullable LoadWindow window) {
    Optional<Recording> dated = neighbourhood.first(file, Recording::hasPower);
    if (dated.isPresent()) {
      return window == null
          ? PowerFault.RUN_WITHOUT_TIME
          : PowerFault.MEASUREMENT_WINDOW_NOT_BRACKETED;
    }
    return neighbourhood.first(file, Recording::isUndatedPower).isPresent()
        ? PowerFault.SAMPLES_WITHOUT_TIME
        : PowerFault.NO_USABLE_POWER_SAMPLES;
  }

  private List<GpuReading> readingsOf(Metered metered) {
    LoadWindow window = metered.window();
    if (metered.faults().contains(PowerFault.TELEMETRY_AMBIGUOUS)
        || metered.faults().contains(PowerFault.GPU_IDLE)) {
      return List.of();
    }
    if (window != null && !metered.devices().isEmpty()) {
      return metered.devices().stream().flatMap(series -> series.inside(window).stream()).toList();
    }
    // One poll is an environment dump, taken when nothing ran.
    return neighbourhood.own(metered.origin().file()).stream()
        .filter(recording -> (window == null || !recording.isDated()) && recording.isSeries())
        .flatMap(recording -> recording.readings().stream())
        .toList();
  }
}
