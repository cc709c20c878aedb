package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.read.telemetry.PowerWindow;
import dev.servelens.internal.read.telemetry.SampleAudit;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the files of each srt-slurm power package together, and checks them against each other. */
final class Packages {
  private final Map<String, PowerManifest> manifests = new LinkedHashMap<>();
  private final Map<String, SampleAudit> audits = new HashMap<>();
  private final Map<String, Recording> recordings = new HashMap<>();
  private final Map<String, List<PowerWindow>> windows = new LinkedHashMap<>();

  Packages(List<Fact> facts, List<Recording> all) {
    all.forEach(recording -> recordings.put(recording.file(), recording));
    for (Fact fact : facts) {
      if (fact instanceof PowerManifest manifest) {
        manifests.putIfAbsent(folderOf(fact), manifest);
      } else if (fact instanceof SampleAudit audit) {
        audits.putIfAbsent(folderOf(fact), audit);
      } else if (fact instanceof PowerWindow window && window.isPackaged()) {
        windows
            .computeIfAbsent(FileNames.folderOf(folderOf(fact)), absent -> new ArrayList<>())
            .add(window);
      }
    }
  }

  /** Each window, under the id of the run that its result file holds where that was read. */
  List<Metered> meter(List<BenchRun> runs) {
    Map<String, BenchRun> byFile = new HashMap<>();
    for (BenchRun run : windows.isEmpty() ? List.<BenchRun>of() : runs) {
      Stream.concat(Stream.of(run.origin()), run.copies().stream())
          .forEach(origin -> byFile.putIfAbsent(plain(origin.file()), run));
    }
    List<Metered> metered = new ArrayList<>();
    windows.forEach(
        (folder, own) ->
            own.forEach(
                window ->
                    metered.add(
                        meter(
                            folder,
                            window,
                            byFile.get(plain(FileNames.folderOf(folder) + window.result()))))));
    return metered;
  }

  /** A finding for each package that lacks windows which its manifest expects. */
  List<Doubt> missingWindows() {
    List<Doubt> findings = new ArrayList<>();
    manifests.forEach(
        (folder, manifest) -> {
          List<String> missing = new ArrayList<>(manifest.expectedWindows());
          windows.getOrDefault(folder, List.of()).forEach(window -> missing.remove(window.key()));
          if (!missing.isEmpty()) {
            findings.add(
                Doubt.of(
                        "measurement_window_missing",
                        Doubt.Severity.WARNING,
                        Message.of("gpu.window_missing").with("windows", missing))
                    .advising(Message.of("gpu.window_missing.advice"))
                    .at(manifest.origin()));
          }
        });
    return findings;
  }

  private Metered meter(String folder, PowerWindow stated, @Nullable BenchRun run) {
    PowerManifest manifest = manifests.get(folder);
    SampleAudit audit = audits.get(folder);
    Recording recording = audit == null ? null : recordings.get(audit.origin().file());
    List<Series> devices = recording == null ? List.of() : recording.series();
    Set<PowerFault> faults = EnumSet.noneOf(PowerFault.class);
    faults.addAll(stated.faults());
    faults.addAll(audit == null ? List.of(PowerFault.SAMPLES_CSV_MISSING) : audit.faults());
    faults.addAll(
        manifest == null
            ? List.of(PowerFault.MANIFEST_MISSING)
            : against(manifest, stated, devices));
    if (windows.getOrDefault(folder, List.of()).stream()
            .filter(other -> other.key().equals(stated.key()))
            .count()
        > 1) {
      faults.add(PowerFault.MEASUREMENT_WINDOW_DUPLICATE);
    }
    if (stated.faults().isEmpty() && (run == null || !agrees(stated, run))) {
      faults.add(
          run == null
              ? PowerFault.MEASUREMENT_WINDOW_RESULT_MISSING
              : PowerFault.MEASUREMENT_WINDOW_RESULT_MISMATCH);
    }
    return new Metered(
        run == null ? stated.origin() : run.origin(),
        run == null ? stated.id() : run.id(),
        run != null,
        LoadWindow.between(stated.start(), stated.end()).orElse(null),
        devices,
        0,
        List.copyOf(faults),
        stated,
        manifest);
  }

  private static List<PowerFault> against(
      PowerManifest manifest, PowerWindow stated, List<Series> devices) {
    List<PowerFault> faults = new ArrayList<>(manifest.faults());
    Set<String> seen = devices.stream().map(Series::device).collect(Collectors.toSet());
    if (!seen.containsAll(manifest.roles().keySet())) {
      faults.add(PowerFault.EXPECTED_DEVICE_MISSING);
    }
    if (!manifest.roles().keySet().containsAll(seen)) {
      faults.add(PowerFault.UNEXPECTED_DEVICE);
    }
    if (!manifest.expectedWindows().contains(stated.key())) {
      faults.add(PowerFault.MEASUREMENT_WINDOW_UNEXPECTED);
    }
    return faults;
  }

  /** What the result file does not give cannot disagree. */
  private static boolean agrees(PowerWindow stated, BenchRun run) {
    boolean sameTimes =
        run.began() == null
            || (Objects.equals(run.began(), stated.start())
                && Objects.equals(run.ended(), stated.end()));
    return sameTimes
        && run.figure(Metric.DURATION_S)
            .map(
                figure ->
                    figure.agreesWith(
                        Figure.of(
                            Metric.DURATION_S,
                            Stat.VALUE,
                            stated.durationSeconds(),
                            stated.origin())))
            .orElse(true);
  }

  private static String folderOf(Fact fact) {
    return FileNames.folderOf(fact.origin().file());
  }

  /** A result file may have been compressed since. */
  private static String plain(String file) {
    return file.replace('\\', '/').replaceFirst("\\.(?:gz|zst|xz)$", "");
  }
}
