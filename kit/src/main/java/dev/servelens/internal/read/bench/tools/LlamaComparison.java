package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Lexicon;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tests of llama-bench with the speeds of several builds side by side, as llama.cpp's {@code
 * compare-llama-bench.py} prints them and as people type them after it.
 */
final class LlamaComparison implements Shape {
  private static final String RATE = "t/s";
  private static final Pattern AROUND_A_NAME = Pattern.compile("^[\\s(\\[,:]++|[\\s)\\],:]++$");
  private static final Pattern WORKED_OUT =
      Pattern.compile("speed.?up|ratio|diff|gain|change|delta|improve|[%Δδ]");

  /** The script's headings, by llama-bench's own. */
  private static final Map<String, String> KEYS =
      Map.of(
          "gpu", "gpu_info",
          "cpu", "cpu_info",
          "num. of par.", "params",
          "batch size", "n_batch",
          "microbatch size", "n_ubatch",
          "gpu layers", "ngl",
          "flashattention", "fa",
          "k type", "type_k",
          "v type", "type_v");

  private final LlamaBench tests = new LlamaBench();
  private @Nullable Grammar grammar;

  @Override
  public boolean recognises(Json record) {
    return record.fields().keySet().stream().anyMatch("test"::equalsIgnoreCase)
        && builds(record).size() > 1;
  }

  @Override
  public void read(Json record, Results out) {
    Map<String, Json> shared = new LinkedHashMap<>();
    record
        .fields()
        .forEach(
            (heading, cell) -> {
              String key = heading.toLowerCase(Locale.ROOT);
              if (key.equals("model size [gib]")) {
                shared.put("size", Json.string(record.line(), cell.text() + " GiB"));
              } else if (!key.contains(RATE) && !WORKED_OUT.matcher(key).find()) {
                shared.put(KEYS.getOrDefault(key, key.replace(' ', '_')), cell);
              }
            });
    if (!LlamaBench.isTest(shared.getOrDefault("test", Json.MISSING).text())) {
      return;
    }
    tests.announce(out);
    for (String heading : builds(record)) {
      shared.put(RATE, record.get(heading));
      String build = AROUND_A_NAME.matcher(heading.replace(RATE, "")).replaceAll("");
      tests
          .draft(Json.object(record.line(), new LinkedHashMap<>(shared)), out)
          .ifPresent(run -> out.add(switched(run, build).fixed(Setting.VARIANT, build)));
    }
  }

  /** A column such as "no FA" says how its switch stood, and "FA" alone that it was on. */
  private RunDraft switched(RunDraft run, String build) {
    if (grammar == null) {
      grammar = new Grammar(new WorklogText("", ""), Lexicon.with(Map.of()));
    }
    CellHeading.of(
            grammar,
            build.chars().allMatch(Character::isLetter) ? build + " on" : build,
            run.run().origin())
        .stated()
        .values()
        .forEach(
            (name, value) -> {
              if (value instanceof Boolean) {
                run.fixed(name, value);
              }
            });
    return run;
  }

  private static List<String> builds(Json record) {
    return record.fields().keySet().stream()
        .filter(heading -> heading.contains(RATE) && !heading.equals(RATE))
        .filter(heading -> !WORKED_OUT.matcher(heading.toLowerCase(Locale.ROOT)).find())
        .toList();
  }
}
