package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Shape;
import java.util.List;
import java.util.stream.Stream;

/** The engines' own timing tools and the general harnesses, and what each saves and prints. */
public final class Timers {
  /** A text that has none of these holds nothing that they printed. */
  static final List<String> MARKERS =
      Stream.of(
              List.of(
                  "  t/s |",
                  "| t/s |",
                  "S_PP t/s",
                  "pp t/s ",
                  "e2e_ttft (ms)",
                  "t/s (total)",
                  ToolEvalConsole.REPORT,
                  ToolEvalConsole.SUMMARY,
                  " TC-01 ",
                  OllamaConsole.RATE,
                  OllamaReplies.DURATION,
                  MlxConsole.RATE,
                  MlxConsole.TRIAL,
                  LlamaParallel.MARKER,
                  TgiTables.HEADER,
                  BenchmarkerTable.LATENCY),
              OfflineConsole.MARKERS,
              EvalConsole.MARKERS,
              SglangBatchConsole.MARKERS,
              SglangServerConsole.MARKERS,
              LmdeployConsole.MARKERS,
              LocustConsole.MARKERS,
              MlperfSummary.MARKERS)
          .flatMap(List::stream)
          .toList();

  private Timers() {}

  /** The layouts of their records, for one file. */
  public static List<Shape> shapes() {
    return List.of(
        new VllmOffline(),
        new BenchyRows(),
        new LlamaBench(),
        new LlamaBatched(),
        new BenchyReport(),
        new ToolEvalScores(),
        new ToolEvalSpeed(),
        new SglangBatches(),
        new LmdeployRows(),
        new InferenceBenchmarker(),
        new LocustStats(),
        new LoadTestSummary(),
        new Responses());
  }

  static List<Printer> printers(Printout out) {
    return List.of(
        new RateTables(out),
        LlamaAnswers.ofCommandLine(out),
        LlamaAnswers.ofServer(out),
        new LlamaParallel(out),
        new ToolEvalConsole(out),
        new OfflineConsole(out),
        new SglangBatchConsole(out),
        new SglangServerConsole(out),
        new EvalConsole(out),
        new GenerateConsole(out),
        new OllamaConsole(out),
        new OllamaReplies(out),
        new MlxConsole(out),
        new LmdeployConsole(out),
        new TgiTables(out),
        new BenchmarkerTable(out),
        new LocustConsole(out),
        new MlperfSummary(out));
  }
}
