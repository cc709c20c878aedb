package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Message;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Notices runs and samples whose clocks differ by a constant, as when nvidia-smi wrote local time.
 */
final class Offsets {
  private static final long QUARTER_HOUR = 900_000;
  private static final int QUARTERS_EITHER_WAY = 14 * 4;
  private static final int MOST_TRIED = 200;
  private static final int MOST_RECORDINGS = 50;

  private final Neighbourhood neighbourhood;
  private final IdentityHashMap<Recording, List<Metered>> byNearest = new IdentityHashMap<>();
  private final List<Recording> order = new ArrayList<>();

  private record Fit(long millis, int covered, double watts) {}

  Offsets(Neighbourhood neighbourhood) {
    this.neighbourhood = neighbourhood;
  }

  void see(Metered metered) {
    if (metered.window() != null) {
      neighbourhood
          .first(metered.origin().file(), Recording::isDatedSeries)
          .ifPresent(
              recording ->
                  byNearest
                      .computeIfAbsent(
                          recording,
                          absent -> {
                            order.add(recording);
                            return new ArrayList<>();
                          })
                      .add(metered));
    }
  }

  /** One finding for each offset, covering all the runs that it would bring under samples. */
  List<Doubt> findings() {
    Map<Long, List<Metered>> byOffset = new TreeMap<>();
    Map<Long, List<Origin>> places = new HashMap<>();
    for (Recording recording : order) {
      List<Metered> subjects = Objects.requireNonNull(byNearest.get(recording));
      offsetOf(subjects)
          .ifPresent(
              offset -> {
                byOffset.computeIfAbsent(offset, absent -> new ArrayList<>()).addAll(subjects);
                places.computeIfAbsent(offset, absent -> new ArrayList<>()).add(recording.origin());
              });
    }
    List<Doubt> findings = new ArrayList<>();
    byOffset.forEach(
        (offset, subjects) ->
            findings.add(finding(offset, subjects, places.getOrDefault(offset, List.of()))));
    return findings;
  }

  private Optional<Long> offsetOf(List<Metered> subjects) {
    long matched =
        subjects.stream()
            .filter(
                each -> !each.devices().isEmpty() && !each.faults().contains(PowerFault.GPU_IDLE))
            .count();
    if (matched * 2 >= subjects.size()) {
      return Optional.empty();
    }
    List<LoadWindow> windows =
        subjects.stream()
            .limit(MOST_TRIED)
            .map(each -> Objects.requireNonNull(each.window()))
            .toList();
    List<Recording> near =
        neighbourhood.near(subjects.get(0).origin().file()).stream()
            .filter(Recording::isDatedSeries)
            .limit(MOST_RECORDINGS)
            .toList();
    Fit best =
        IntStream.rangeClosed(-QUARTERS_EITHER_WAY, QUARTERS_EITHER_WAY)
            .mapToObj(quarters -> fit(quarters * QUARTER_HOUR, windows, near))
            .max(
                Comparator.comparingInt(Fit::covered)
                    .thenComparingDouble(Fit::watts)
                    .thenComparing(fit -> fit.millis() % (4 * QUARTER_HOUR) == 0)
                    .thenComparingLong(fit -> -Math.abs(fit.millis())))
            .orElseThrow();
    if (best.covered() * 2 > windows.size()) {
      return Optional.of(best.millis()).filter(millis -> millis != 0);
    }
    return matched == 0 && near.size() == 1 ? centred(windows, near.get(0)) : Optional.empty();
  }

  /** No zone fits, but the recording is long enough: the shift that puts the runs in its middle. */
  private static Optional<Long> centred(List<LoadWindow> windows, Recording recording) {
    LoadWindow span = recording.series().get(0).span();
    long first = windows.stream().mapToLong(LoadWindow::start).min().orElseThrow();
    long last = windows.stream().mapToLong(LoadWindow::end).max().orElseThrow();
    long seconds = (span.start() + span.end() - first - last) / 2000;
    return last - first <= span.end() - span.start()
            && !span.overlaps(new LoadWindow(first, last, true))
        ? Optional.of(seconds * 1000)
        : Optional.empty();
  }

  private static Fit fit(long millis, List<LoadWindow> windows, List<Recording> recordings) {
    int covered = 0;
    double watts = 0;
    for (LoadWindow window : windows) {
      LoadWindow moved = window.shifted(millis);
      Optional<Series> busy =
          recordings.stream()
              .flatMap(recording -> recording.series().stream())
              .filter(series -> series.span().contains(moved) && Devices.isBusy(series, moved))
              .findFirst();
      if (busy.isPresent()) {
        covered++;
        watts +=
            busy.get().around(moved).stream()
                .mapToDouble(GpuReading::powerW)
                .filter(Double::isFinite)
                .average()
                .orElse(0);
      }
    }
    return new Fit(millis, covered, watts);
  }

  /** Names the zones that would explain samples which are this far ahead of the runs. */
  static Message zoneAdvice(String key, long millis) {
    return Message.of(key)
        .with("zone", ZoneOffset.ofTotalSeconds((int) (millis / 1000)).getId())
        .with("opposite", ZoneOffset.ofTotalSeconds((int) (-millis / 1000)).getId());
  }

  private static Doubt finding(long millis, List<Metered> subjects, List<Origin> files) {
    boolean zone =
        millis % QUARTER_HOUR == 0 && Math.abs(millis) <= QUARTERS_EITHER_WAY * QUARTER_HOUR;
    Message amount =
        zone
            ? Message.of("gpu.offset.hours").with("n", Math.abs(millis) / (4.0 * QUARTER_HOUR))
            : Message.of("gpu.offset.seconds").with("n", Math.abs(millis) / 1000);
    Message message =
        Message.of(millis > 0 ? "gpu.offset.ahead" : "gpu.offset.behind")
            .with("file", files.get(0))
            .with("count", subjects.size())
            .with("amount", amount);
    Message advice = zone ? zoneAdvice("gpu.offset.zone", millis) : Message.of("gpu.offset.clock");
    List<String> runs = subjects.stream().filter(Metered::isRun).map(Metered::id).toList();
    return new Doubt(
        "clock_offset", Doubt.Severity.WARNING, message, advice, runs, files, Set.of());
  }
}
