package dev.servelens.internal.diagnose;

import java.util.OptionalInt;
import dev.servelens.internal.energy.Energies;
import dev.servelens.internal.energy.RunEnergy;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.gpu.Metered;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Groups a study's failures by root cause, and looks for the setting behind each group. */
public final class Diagnosis {
  /** These say nothing about the settings that a start was given. */
  private static final Set<Failure.Kind> UNRELATED =
      Set.of(Failure.Kind.BAD_ARGUMENT, Failure.Kind.PORT_IN_USE);

  /** Samples that could not be tied to a run were not lost in it. */
  private static final Set<PowerFault> NOT_TIED =
      Set.of(
          PowerFault.SAMPLES_WITHOUT_TIME,
          PowerFault.RUN_WITHOUT_TIME,
          PowerFault.TELEMETRY_AMBIGUOUS,
          PowerFault.DEVICES_NOT_IDENTIFIED);

  private final Dataset data;
  private final ServerView server;

  private Diagnosis(Dataset data) {
    this.data = data;
    this.server = new ServerView(data);
  }

  /** Failures of the server first, the commonest first; then failed runs, then lost power data. */
  public static List<Cause> of(Dataset data) {
    Diagnosis diagnosis = new Diagnosis(data);
    List<Cause> causes = new ArrayList<>(ToldLosses.of(data).map(ToldLosses::causes).orElse(List.of()));
causes.addAll(diagnosis.ofStarts(data.starts()));
    diagnosis.ofRuns().ifPresent(causes::add);
    causes.addAll(diagnosis.ofPower());
    return causes;
  }

  /**
   * The failures of servers whose cause is known. Those that a note tells of count in a dated
   * worklog, or where nothing was measured.
   */
  static List<Cause> ofServers(Dataset data) {
    boolean notesAlone =
        data.runs().isEmpty()
            || (data.runs().stream().allMatch(BenchRun::isWritten)
                && data.facts(TimelineEntry.class).stream()
                    .anyMatch(entry -> entry.date() != null));
    return new Diagnosis(data)
            .ofStarts(
                data.starts().stream().filter(start -> notesAlone || !start.written()).toList())
            .stream()
            .filter(
                cause -> data.runs().isEmpty() || !cause.code().equals(Failure.Kind.OTHER.code()))
            .toList();
  }

  /** How many jobs there were, in a sweep where each had a server start and at most one run of its own. */
  static OptionalInt jobs(Dataset data) {
    ServerView server = new ServerView(data);
    boolean oneEach =
        !data.runs().isEmpty()
            && data.starts().size() > 2
            && data.runs().stream().allMatch(run -> data.startOf(run).isPresent())
            && data.starts().stream().allMatch(start -> !start.written() && server.runsOf(start).size() <= 1);
    return oneEach ? OptionalInt.of(data.starts().size()) : OptionalInt.empty();
  }

  private List<Cause> ofStarts(List<Start> starts) {
    Map<Failure.Kind, List<Job>> lost = new EnumMap<>(Failure.Kind.class);
    List<Settings> survivors = new ArrayList<>();
    for (Start start : starts) {
      Failure failure = start.failure();
      if (failure != null) {
        String name = data.configOf(start);
        Job job =
            new Job(
                name, settingsOf(start), failure.origin(), failure.evidence(), failure.advice());
        lost.computeIfAbsent(failure.kind(), kind -> new ArrayList<>()).add(job);
      } else if (start.outcome() == Start.Outcome.READY) {
        survivors.add(settingsOf(start));
      }
    }
    List<Cause> causes = new ArrayList<>();
    lost.forEach(
        (kind, jobs) ->
            causes.add(
                UNRELATED.contains(kind)
                    ? Cause.unrelated(kind.code(), kind.label(), jobs)
                    : Cause.against(kind.code(), kind.label(), jobs, survivors)));
    causes.sort(Comparator.comparingInt(cause -> -cause.jobs().size()));
    return causes;
  }

  /** A server may die of its load, so the highest concurrency it was given counts as a setting. */
  private Settings settingsOf(Start start) {
    Settings.Builder settings = start.settings().toBuilder();
    server.runsOf(start).stream()
        .flatMap(run -> run.settings().entry(Setting.CONCURRENCY).stream())
        .max(Comparator.comparing(Settings.Entry::value, Values::compare))
        .ifPresent(highest -> settings.put(Setting.CONCURRENCY, highest));
    return settings.build();
  }

  /** The runs that failed with no failure in a log to explain them. */
  private Optional<Cause> ofRuns() {
    Message advice = Message.of("diagnosis.failed_run.advice");
    List<Job> lost =
        data.runs().stream()
            .filter(run -> run.status() == BenchRun.Status.FAILED && !hasFailedServer(run))
            .map(run -> new Job(run.id(), run.settings(), run.origin(), "", advice))
            .toList();
    List<Settings> survivors =
        data.runs().stream()
            .filter(run -> run.status() != BenchRun.Status.FAILED)
            .map(BenchRun::settings)
            .toList();
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Cause.against("failed_run", Message.of("diagnosis.failed_run"), lost, survivors));
  }

  /** The runs that served well and whose power samples cannot be used. */
  private List<Cause> ofPower() {
    if (data.facts(Metered.class).isEmpty()) {
      return List.of();
    }
    Map<PowerFault, List<Job>> lost = new EnumMap<>(PowerFault.class);
    List<Settings> survivors = new ArrayList<>();
    for (RunEnergy energy : Energies.of(data).attempted()) {
      Settings settings = energy.run().map(BenchRun::settings).orElse(Settings.EMPTY);
      if (energy.isValid()) {
        survivors.add(settings);
      } else if (energy.run().filter(this::isLostAlready).isEmpty()) {
        Metered metered = energy.metered();
        Message advice = Message.of("diagnosis.power.advice");
        Job job = new Job(metered.id(), settings, metered.origin(), "", advice);
        energy.faults().stream()
            .filter(fault -> !NOT_TIED.contains(fault))
            .findFirst()
            .ifPresent(fault -> lost.computeIfAbsent(fault, key -> new ArrayList<>()).add(job));
      }
    }
    List<Cause> causes = new ArrayList<>();
    Message label = Message.of("diagnosis.power");
    lost.forEach(
        (fault, jobs) ->
            causes.add(Cause.against(fault.code(), label.with("fault", fault), jobs, survivors)));
    return causes;
  }

  private boolean isLostAlready(BenchRun run) {
    return run.status() == BenchRun.Status.FAILED || hasFailedServer(run);
  }

  private boolean hasFailedServer(BenchRun run) {
    return data.startOf(run).map(Start::failure).isPresent();
  }
}
