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
import dev.servelens.internal.vocabulary.Stat;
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

  private static final Pattern PACE =
      Pattern.compile(
          "\\[(?<minutes>\\d\\d):(?<seconds>\\d\\d)<00:00, *+(?<rate>\\d++\\.\\d\\d)(?<unit>it/s|s/it)");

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
        .value(Metric.OUTPUT_TPS, Records.group(at, bar, "output"))
        .derived(
            Metric.OUTPUT_TOKENS,
            Stat.MEAN,
            Records.group(at, bar, "output").number() * secondsEach(bar));
  }

  /** The run's time over its prompts; NaN where the clock shows that the bar's rate is smoothed. */
  private static double secondsEach(Matcher bar) {
    Matcher pace = PACE.matcher(bar.group());
    if (!pace.find()) {
      return Double.NaN;
    }
    double rate = Double.parseDouble(pace.group("rate"));
    double each = pace.group("unit").equals("s/it") ? rate : 1 / rate;
    int clock =
        60 * Integer.parseInt(pace.group("minutes")) + Integer.parseInt(pace.group("seconds"));
    return Math.floor(each * Integer.parseInt(bar.group("done"))) == clock ? each : Double.NaN;
  }
}
