package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Lets the most trusted source set each setting, and keeps the disagreements for findings. */
final class Disputes {
  private record Dispute(
      String name, Object used, Basis usedBasis, Object other, Basis otherBasis) {}

  private record Evidence(Set<Origin> origins, Map<String, BenchRun> runs) {}

  private final Map<Dispute, Evidence> disputes = new LinkedHashMap<>();

  /**
   * The settings of all the sources. Of two with the same basis the earlier wins.
   *
   * @param runs the runs that a disagreement would concern
   */
  Settings settle(List<Settings> sources, List<BenchRun> runs) {
    Settings.Builder merged = Settings.builder();
    sources.forEach(merged::merge);
    Settings settled = merged.build();
    for (Settings source : sources) {
      for (String name : Likeness.conflicts(source, settled)) {
        if (Setting.partOf(name) != Setting.Part.TRIVIA && !name.equals(Setting.VARIANT)) {
          note(name, settled.entry(name).orElseThrow(), source.entry(name).orElseThrow(), runs);
        }
      }
    }
    return settled;
  }

  private void note(String name, Settings.Entry used, Settings.Entry other, List<BenchRun> runs) {
    Evidence evidence =
        disputes.computeIfAbsent(
            new Dispute(name, used.value(), used.basis(), other.value(), other.basis()),
            key -> new Evidence(new LinkedHashSet<>(), new LinkedHashMap<>()));
    Stream.of(other.origin(), used.origin())
        .filter(Origin::isKnown)
        .forEach(evidence.origins()::add);
    runs.forEach(run -> evidence.runs().put(run.id(), run));
  }

  List<Doubt> findings() {
    List<Doubt> findings = new ArrayList<>();
    disputes.forEach((dispute, evidence) -> findings.add(finding(dispute, evidence)));
    return findings;
  }

  /**
   * The user's own override, a client's name for the model, and a script that may have started
   * another server are worth a note and no more.
   */
  private static Doubt finding(Dispute dispute, Evidence evidence) {
    boolean harmless =
        dispute.usedBasis() == Basis.USER
            || dispute.usedBasis() == Basis.COMMAND
            || dispute.otherBasis() == Basis.COMMAND
            || dispute.name().equals(Setting.MODEL);
    Message message =
        Message.of(evidence.runs().isEmpty() ? "join.dispute.server" : "join.dispute")
            .with("setting", Setting.label(dispute.name()))
            .with("name", dispute.name())
            .with("used", shown(dispute.used()))
            .with("source", dispute.usedBasis())
            .with("other", shown(dispute.other()))
            .with("rival", dispute.otherBasis())
            .with("count", evidence.runs().size());
    return Doubt.of(
            "setting_conflict", harmless ? Doubt.Severity.INFO : Doubt.Severity.WARNING, message)
        .advising(Message.of("join.dispute.advice").with("name", dispute.name()))
        .at(List.copyOf(evidence.origins()))
        .about(evidence.runs().values());
  }

  private static Object shown(Object value) {
    return value instanceof Boolean ? value : Values.text(value);
  }
}
