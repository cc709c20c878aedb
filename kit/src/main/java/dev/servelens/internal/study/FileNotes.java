package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Says in each file's notes which of its records restate other files, and which are no runs. */
final class FileNotes {
  private static final int MOST_NAMED = 3;
  private static final int MOST_LINES = 6;

  private FileNotes() {}

  static List<Fact> add(List<Fact> facts, Map<Origin, Remainders.Reason> asides, Places places) {
    Map<String, List<String>> restated = new HashMap<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      for (Origin copy : run.copies()) {
        if (!copy.file().equals(run.origin().file())) {
          restated.computeIfAbsent(copy.file(), file -> new ArrayList<>()).add(places.path(run));
        }
      }
    }
    Map<String, List<Message>> notes = new HashMap<>();
    restated.forEach((file, paths) -> note(notes, file, restates(paths)));
    Map<String, Map<Remainders.Reason, List<Integer>>> lines = new HashMap<>();
    asides.forEach(
        (origin, reason) ->
            lines
                .computeIfAbsent(origin.file(), file -> new TreeMap<>())
                .computeIfAbsent(reason, key -> new ArrayList<>())
                .add(origin.line()));
    lines.forEach(
        (file, reasons) -> reasons.forEach((reason, at) -> note(notes, file, aside(reason, at))));
    return Facts.changing(
        InputFile.class, facts, file -> file.noting(notes.getOrDefault(file.file(), List.of())));
  }

  private static void note(Map<String, List<Message>> notes, String file, Message note) {
    notes.computeIfAbsent(file, key -> new ArrayList<>()).add(note);
  }

  private static Message restates(List<String> paths) {
    List<String> files = paths.stream().distinct().toList();
    return Message.of(files.size() > MOST_NAMED ? "sources.restates.many" : "sources.restates")
        .with("count", paths.size())
        .with("files", files.subList(0, Math.min(files.size(), MOST_NAMED)))
        .with("all", files.size());
  }

  private static Message aside(Remainders.Reason reason, List<Integer> lines) {
    List<String> shown = lines.stream().distinct().sorted().map(String::valueOf).toList();
    return Message.of("sources.aside." + reason.name().toLowerCase(Locale.ROOT))
        .with("count", lines.size())
        .with(
            "lines",
            shown.size() > MOST_LINES
                ? String.join(", ", shown.subList(0, MOST_LINES)) + ", …"
                : String.join(", ", shown));
  }
}
