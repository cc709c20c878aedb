package dev.servelens.internal.study;

import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where lower sources differ from the runs that they restate: one finding for each file. */
final class Misstatements {
  private record Slip(Match match, Message message, Origin said, Origin stored) {}

  private final Map<String, List<Slip>> byFile = new LinkedHashMap<>();

  /** The records that only look like the runs that they differ from, by id. */
  private final Set<String> doubtful = new HashSet<>();

  void doubt(Match match) {
    doubtful.add(match.other().id());
    figures(match);
  }

  void figures(Match match) {
    match
        .differing()
        .forEach(
            (said, stored) ->
                add(
                    match,
                    said.measure(),
                    said.origin(),
                    said.quantity(),
                    stored.origin(),
                    stored.quantity()));
  }

  void settings(Match match, Settings claimed) {
    Settings actual = match.original().settings();
    for (String name : Likeness.conflicts(claimed, actual)) {
      Settings.Entry said = claimed.entry(name).orElseThrow();
      Settings.Entry stored = actual.entry(name).orElseThrow();
      add(
          match,
          Setting.label(name),
          said.origin(),
          Values.text(said.value()),
          stored.origin(),
          Values.text(stored.value()));
    }
  }

  List<Doubt> findings() {
    return byFile.values().stream().map(this::finding).toList();
  }

  private void add(Match match, Object what, Origin text, Object said, Origin file, Object stored) {
    Message message =
        Message.of("worklog.finding.figure")
            .with("text", text)
            .with("measure", what)
            .with("said", said)
            .with("file", file)
            .with("stored", stored);
    byFile
        .computeIfAbsent(match.other().origin().file(), key -> new ArrayList<>())
        .add(new Slip(match, message, text, file));
  }

  private Doubt finding(List<Slip> slips) {
    Optional<Slip> certain =
        slips.stream().filter(slip -> !doubtful.contains(slip.match.other().id())).findFirst();
    Slip first = certain.orElse(slips.get(0));
    Message message =
        slips.size() == 1
            ? first.message
            : Message.of("sources.slips")
                .with("first", first.message)
                .with("count", slips.size() - 1);
    String code = first.match.other().isWritten() ? "prose_disagrees" : "table_disagrees";
    return Doubt.of(
            code, certain.isPresent() ? Doubt.Severity.WARNING : Doubt.Severity.INFO, message)
        .advising(
            Message.of(
                certain.isPresent() ? "worklog.finding.figure_advice" : "sources.stale_advice"))
        .at(slips.stream().flatMap(slip -> Stream.of(slip.said, slip.stored)).distinct().toList())
        .aboutIds(slips.stream().map(slip -> slip.match.original().id()).distinct().toList());
  }
}
