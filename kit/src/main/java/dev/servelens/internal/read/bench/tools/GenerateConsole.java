package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The progress bar of vLLM's {@code LLM.generate}, where someone pasted it. Its speeds are all
 * tokens so far over all the time so far, and so a run's only once the bar is full.
 */
final class GenerateConsole implements Printer {
  private static final String CUE = "est. speed input: ";
  private static final String HARNESS = "vllm (pretrained=";
  private static final int HARNESS_WITHIN = 6;
  private static final Pattern BAR =
      Pattern.compile(
          "(?<done>\\d{1,9}+)/(?<all>\\d{1,9}+) \\[[^\\[\\]]{0,60}?est\\. speed input: (?<input>[\\d.]++) toks/s, output: (?<output>[\\d.]++) toks/s");

  private static final Pattern PACE =
      Pattern.compile(
          "\\[(?<minutes>\\d\\d):(?<seconds>\\d\\d)<00:00, *+(?<rate>\\d++\\.\\d\\d)(?<unit>it/s|s/it)");

  private final Printout out;
  private String last = "";
  private @Nullable Function<Results, RunDraft> open;
  private int openLine;

  GenerateConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    if (open != null
        && (line.text().startsWith(HARNESS) || line.number() > openLine + HARNESS_WITHIN)) {
      close(line);
    }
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
        finish();
        open = results -> run(line, bar, results);
        openLine = line.number();
        return;
      }
    }
  }

  @Override
  public void finish() {
    close(new Line(openLine, ""));
  }

  /** The evaluation harness names the engine's arguments below the bar. */
  private void close(Line below) {
    Function<Results, RunDraft> bar = open;
    if (bar == null) {
      return;
    }
    open = null;
    boolean named = below.text().startsWith(HARNESS);
    out.covering(
        openLine,
        named ? below.number() : openLine,
        results ->
            results.add(
                ToolCommand.give(
                    bar.apply(results), named ? arguments(below, results) : Settings.EMPTY)));
  }

  private static Settings arguments(Line header, Results results) {
    String pairs = StringUtils.substringBetween(header.text() + ")", "(", ")");
    String flags = ("--" + pairs.replace(",", " --")).replace("--pretrained=", "--model=");
    return CommandLines.flags(Engines.VLLM, flags, Basis.RESULT, results.origin(header.number()));
  }

  private static RunDraft run(Line line, Matcher bar, Results results) {
    int at = line.number();
    RunDraft run =
        results
            .begin(Tool.VLLM_GENERATE, at)
            .fixed(Setting.ENGINE, Engines.VLLM)
            .value(Metric.COMPLETED_REQUESTS, Records.group(at, bar, "done"))
            .value(Metric.INPUT_TPS, Records.group(at, bar, "input"))
            .value(Metric.OUTPUT_TPS, Records.group(at, bar, "output"));
    outputTokens(bar, run.run().origin()).ifPresent(run::figure);
    return run;
  }

  /** From the speed and the bar's rate, unless its clock shows that the rate is smoothed. */
  private static Optional<Figure> outputTokens(Matcher bar, Origin origin) {
    Matcher pace = PACE.matcher(bar.group());
    if (!pace.find()) {
      return Optional.empty();
    }
    double rate = Double.parseDouble(pace.group("rate"));
    double seconds =
        Integer.parseInt(bar.group("done")) * (pace.group("unit").equals("s/it") ? rate : 1 / rate);
    int clock =
        60 * Integer.parseInt(pace.group("minutes")) + Integer.parseInt(pace.group("seconds"));
    double tokens = Records.group(origin.line(), bar, "output").number() * seconds;
    return Math.floor(seconds) == clock && tokens >= 1
        ? Optional.of(
            Figure.of(Metric.OUTPUT_TOKENS, Stat.VALUE, Math.rint(tokens), origin)
                .roundedTo(tokens * Figure.roundingOf(pace.group("rate")) / rate)
                .asDerived())
        : Optional.empty();
  }
}
