package dev.servelens.internal.tables;

import dev.servelens.internal.check.Validity;
import dev.servelens.internal.energy.EnergyFindings;
import dev.servelens.internal.kv.Pools;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Every doubt about a study: those met while reading and joining, and those that analyses raise.
 */
public final class Findings {
  /** Of equally severe findings, these are the likeliest to overturn a conclusion. */
  private static final List<String> GRAVEST =
      List.of(
          "failed_run",
          "unlike_repeats",
          "setting_conflict",
          "load_not_reached",
          "lost_requests",
          "failed_requests",
          "baseline_apart",
          "baseline_differs",
          "cache_differs",
          "client_plateau",
          "drifting_repeats",
          "lengths_unequal",
          "queued_throughout",
          "client_limit",
          "cpu_offload",
          "ends_silent",
          "kv_cache_full",
          "queue_at_limit",
          "time_in_queue");

  private Findings() {}

  /** Whether a finding could overturn what a study seems to show. */
  public static boolean isGrave(Doubt finding) {
    return finding.severity() == Doubt.Severity.ERROR
        || (finding.severity() == Doubt.Severity.WARNING
            && (GRAVEST.contains(finding.code()) || !finding.spoils().isEmpty()));
  }

  /** The worst first. */
  public static List<Doubt> of(Dataset data) {
    List<Doubt> all = new ArrayList<>(Validity.of(data));
    all.addAll(ofReading(data));
    all.addAll(Pools.findings(Pools.of(data)));
    all.addAll(EnergyFindings.of(data));
    all.sort(
        Comparator.comparing(Doubt::severity)
            .thenComparingInt(
                each ->
                    GRAVEST.contains(each.code()) ? GRAVEST.indexOf(each.code()) : GRAVEST.size()));
    return all;
  }

  /** Those about how the files and the study file were understood. */
  public static List<Doubt> ofReading(Dataset data) {
    List<Doubt> all = new ArrayList<>(data.facts(Doubt.class));
    data.wishes()
        .names()
        .forEach(
            (name, wish) -> {
              if (data.whole().configurations().stream()
                  .noneMatch(config -> config.name().equals(wish.text()))) {
                all.add(
                    Doubt.of(
                            "idle_name",
                            Doubt.Severity.INFO,
                            Message.of("study.idle_name").with("name", name))
                        .advising(Message.of("study.idle_name.advice"))
                        .at(wish.origin()));
              }
            });
    return all;
  }
}
