package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.launch.NamedSubjects;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a row the machine that its cells name, be it by a word that the text explains, as in "AVX2
 * (Ryzen 5975WX)" or "RTX 4080 (CUDA)".
 */
final class Platforms {
  private static final Pattern EXPLAINED =
      Pattern.compile("(?<![\\w-])(?<outer>[\\w-]{2,24}+)`? \\(`?(?<inner>[^()\\n]{2,40}+)\\)");
  private static final Pattern BACKEND =
      Pattern.compile(
          "(?i)(?<![a-z\\d])(?:cuda|metal|vulkan|rocm|sycl|avx\\w*+|zen\\d|neon)(?![a-z\\d])");

  private final Map<String, List<Settings.Entry>> machines = new HashMap<>();
  private final Map<String, Optional<Settings.Entry>> byCells = new HashMap<>();

  private Platforms(WorklogText page) {
    Matcher pair = EXPLAINED.matcher(page.plain(new Stretch(0, page.length())));
    while (pair.find()) {
      Origin origin = page.origin(pair.start());
      learn(pair.group("outer"), pair.group("inner"), origin);
      learn(pair.group("inner"), pair.group("outer"), origin);
    }
  }

  static List<BenchRun> given(List<BenchRun> runs, WorklogText page) {
    Platforms platforms = new Platforms(page);
    return runs.stream().map(platforms::withMachine).toList();
  }

  private void learn(String word, String machine, Origin origin) {
    backendIn(word)
        .ifPresent(
            backend ->
                NamedSubjects.ofLeadIn(machine, origin)
                    .entry(Setting.HARDWARE)
                    .ifPresent(
                        entry ->
                            machines
                                .computeIfAbsent(backend, any -> new ArrayList<>())
                                .add(entry)));
  }

  private BenchRun withMachine(BenchRun run) {
    if (run.kind() == BenchRun.Kind.PROSE
        || run.settings()
            .entry(Setting.HARDWARE)
            .filter(entry -> entry.basis() != Basis.INFERRED)
            .isPresent()) {
      return run;
    }
    String cells =
        Stream.of("arg.backend", "arg.platform", Setting.VARIANT)
            .flatMap(name -> run.settings().text(name).stream())
            .collect(Collectors.joining(" ", "", " " + run.label()));
    return byCells
        .computeIfAbsent(cells, words -> machineOf(words, run.origin()))
        .map(
            entry ->
                run.withSettings(run.settings().toBuilder().put(Setting.HARDWARE, entry).build()))
        .orElse(run);
  }

  private Optional<Settings.Entry> machineOf(String cells, Origin row) {
    List<Settings.Entry> explained = backendIn(cells).map(machines::get).orElse(List.of());
    return NamedSubjects.ofLeadIn(cells, row)
        .entry(Setting.HARDWARE)
        .or(
            () ->
                explained.stream()
                    .findFirst()
                    .filter(
                        first ->
                            explained.stream()
                                .allMatch(other -> other.value().equals(first.value()))));
  }

  private static Optional<String> backendIn(String words) {
    return BACKEND
        .matcher(words)
        .results()
        .map(found -> found.group().toLowerCase(Locale.ROOT))
        .findFirst();
  }
}
