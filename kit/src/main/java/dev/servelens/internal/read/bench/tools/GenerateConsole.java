package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The progress bar of vLLM's {@code LLM.generate}, where someone pasted it. Its speeds are all
 * tokens so far over all the time so far, and so a run's only once the bar is full.
 */
final class GenerateConsole implements Printer {
  private static final String CUE = "est. speed input: ";
  private static final Pattern BAR =
      Pattern.compile(
          "(?<done>\\d{1,9}+)/(?<all>\\d{1,9}+) \\[[^\\[\\]]{0,60}?est\\. speed input: (?<input>[\\d.]++) toks/s, output: (?<output>[\\d.]++) toks/s");

  private final Printout out;
  private String last = "";

  GenerateConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    if (!out.isNote() || !line.text().contains(CUE)) {
      return;
    }
    Matcher bar = BAR.matcher(line.text());
    while (bar.find()) {
      // The full bar is often drawn twice.
      String speeds = bar.group("input") + " " + bar.group("output");
      if (bar.group("done").equals(bar.group("all"))
          && !speeds.equals(last)
          && !speeds.endsWith(" 0.00")) {
        last = speeds;
        out.covering(line.number(), line.number(), results -> results.add(run(line, bar, results)));
        return;
      }
    }
  }

  @Override
  public void finish() {}

  private static RunDraft run(Line line, Matcher bar, Results results) {
    int at = line.number();
    return results
        .begin(Tool.VLLM_GENERATE, at)
        .fixed(Setting.ENGINE, Engines.VLLM)
        .value(Metric.COMPLETED_REQUESTS, Records.group(at, bar, "done"))
        .value(Metric.INPUT_TPS, Records.group(at, bar, "input"))
        .value(Metric.OUTPUT_TPS, Records.group(at, bar, "output"));
  }
}
