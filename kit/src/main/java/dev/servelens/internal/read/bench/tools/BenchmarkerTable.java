package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table that Hugging Face's inference-benchmarker prints: a run for each stage. */
final class BenchmarkerTable implements Printer {
  static final String LATENCY = "E2E Latency (avg)";

  private static final Pattern COUNTS = Pattern.compile("(?<served>\\d{1,9})/(?<sent>\\d{1,9})");
  private static final Pattern RATE = Pattern.compile("constant@(?<rate>[\\d.]{1,12})req/s");
  private static final Pattern LENGTH = Pattern.compile("num_tokens=Some\\((\\d{1,9})\\).*+");
  private static final Set<String> PARAMETERS =
      Set.of("Max VUs", "Prompt Options", "Decode Options", "Tokenizer");
  private static final int PARAMETERS_WITHIN = 18;

  private final Printout out;
  private @Nullable Row header;
  private final Map<String, Json> parameters = new HashMap<>();

  BenchmarkerTable(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    Row names = header;
    if (row.cells().size() == 2 && PARAMETERS.contains(row.cell(0))) {
      parameters.put(
          row.cell(0),
          Records.printed(line.number(), LENGTH.matcher(row.cell(1)).replaceFirst("$1")));
    } else if (row.cell(0).equals("Benchmark") && row.cells().contains(LATENCY)) {
      header = row;
      parameters.values().removeIf(value -> line.number() - value.line() > PARAMETERS_WITHIN);
    } else if (names != null && row.cells().size() == names.cells().size()) {
      if (row.cell(0).equals("throughput") || RATE.matcher(row.cell(0)).matches()) {
        out.covering(names.line(), line.number(), results -> read(names, row, results));
      }
    } else if (names != null && !line.text().contains("─")) {
      header = null;
    }
  }

  @Override
  public void finish() {}

  private void read(Row names, Row row, Results results) {
    Function<String, Json> cell =
        name -> Json.string(row.line(), row.cell(names.cells().indexOf(name)));
    RunDraft run =
        results
            .begin(Tool.HF_BENCHMARKER, row.line())
            .value(Metric.REQUESTS_PER_S, Records.mean(cell.apply("QPS")))
            .value(Metric.OUTPUT_TPS, Records.mean(cell.apply("Throughput")))
            .figure(Metric.E2E_MS, Stat.MEAN, Records.mean(cell.apply(LATENCY)), RunDraft.SECONDS)
            .figure(Metric.TTFT_MS, Stat.MEAN, Records.mean(cell.apply("TTFT (avg)")), 1)
            .figure(Metric.TPOT_MS, Stat.MEAN, Records.mean(cell.apply("ITL (avg)")), 1);
    // Some versions misspell the column's name.
    row.cells().stream()
        .map(COUNTS::matcher)
        .filter(Matcher::matches)
        .forEach(
            counts ->
                run.value(Metric.COMPLETED_REQUESTS, Records.group(row.line(), counts, "served"))
                    .failedOutOf(Records.group(row.line(), counts, "sent").number()));
    Json given = Json.object(row.line(), parameters);
    run.positive(Setting.INPUT_LEN, given.get("Prompt Options"))
        .positive(Setting.OUTPUT_LEN, given.get("Decode Options"))
        .setting(Setting.MODEL, given.get("Tokenizer"));
    Matcher rate = RATE.matcher(row.cell(0));
    results.add(
        rate.matches()
            ? run.positive(Setting.REQUEST_RATE, Records.group(row.line(), rate, "rate"))
            : run.positive(Setting.CONCURRENCY, given.get("Max VUs")));
  }
}
