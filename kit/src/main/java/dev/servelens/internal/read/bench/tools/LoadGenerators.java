package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Shape;
import java.util.List;

/** The clients that put a server under load, and what each saves and prints. */
public final class LoadGenerators {
  /** A text that has none of these holds nothing that they printed. */
  static final List<String> MARKERS =
      List.of(
          ServingConsole.TITLE,
          ServingConsole.FIRST_LABEL,
          ServingConsole.OUTPUT_LABEL,
          ServingConsole.TTFT_LABEL,
          EarlyServingConsole.LAST_LABEL,
          TrtllmConsole.OVERVIEW,
          TrtllmConsole.RATE,
          EvalscopeConsole.OLD_DURATION,
          EvalscopeConsole.DURATION,
          EvalscopeReport.OLD_TITLE,
          EvalscopeReport.TITLE,
          AiperfConsole.TITLE,
          AiperfConsole.LENGTH,
          AisBench.OF_REQUESTS,
          AisBench.OF_RUN,
          GuideLlmConsole.EARLY_TITLE,
          GuideLlmConsole.LATENCY_HEADING,
          GuideLlmConsole.RATE_TITLE,
          LlmPerfConsole.LAST_LABEL,
          InferencePerfConsole.TITLE);

  private LoadGenerators() {}

  /** The layouts of their records, for one file. */
  public static List<Shape> shapes() {
    return List.of(
        new Serving(),
        new Aiperf(),
        new RequestFile(),
        new GenaiPerfTrace(),
        new InferenceX(),
        new GuideLlm(),
        new GuideLlmRows(),
        new LlmPerf(),
        new InferencePerf(),
        new TrtllmBench(),
        new Evalscope(),
        new AisBench(),
        new GenaiBench(),
        new GenaiBenchSheets(),
        new LlmD());
  }

  static List<Printer> printers(Printout out) {
    return List.of(
        new ServingColumns(out),
        new EarlyServingConsole(out),
        new TrtllmConsole(out),
        new EvalscopeConsole(out),
        new EvalscopeReport(out),
        new AiperfConsole(out),
        new AisBenchConsole(out),
        new GuideLlmConsole(out),
        new LlmPerfConsole(out),
        new InferencePerfConsole(out));
  }
}
