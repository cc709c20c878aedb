package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The last lines of {@code vllm bench throughput} and {@code vllm bench latency}. */
final class OfflineConsole implements Printer {
  static final String RATES = " total tokens/s";
  static final String PERCENTILE = "% percentile latency: ";

  private static final Pattern THROUGHPUT =
      Pattern.compile(
          "Throughput: (?<requests>[\\d.]{1,20}) requests/s, (?<total>[\\d.]{1,20}) total tokens/s, (?<output>[\\d.]{1,20}) output tokens/s");
  private static final Pattern LATENCY =
      Pattern.compile(
          "(?:Avg|(?<rank>\\d{1,2})% percentile) latency: (?<seconds>[\\d.]{1,30}) seconds");

  private final Printout out;
  private final Map<Stat, Json> latencies = new TreeMap<>();
  private int first;
  private int last;

  OfflineConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    if (line.text().contains(RATES)) {
      throughput(line.number(), THROUGHPUT.matcher(line.text()));
    } else if (line.text().contains(" latency: ")) {
      latency(line.number(), LATENCY.matcher(line.text()));
    }
  }

  @Override
  public void finish() {
    if (latencies.size() > 1) {
      out.covering(
          first,
          last,
          results -> {
            RunDraft run =
                results
                    .begin("vllm-latency", Tool.VLLM_LATENCY, first)
                    .fixed(Setting.ENGINE, Engines.VLLM);
            latencies.forEach(
                (stat, seconds) -> run.figure(Metric.E2E_MS, stat, seconds, RunDraft.SECONDS));
            results.add(run);
          });
    }
    latencies.clear();
  }

  private void throughput(int line, Matcher rates) {
    if (rates.find()) {
      out.covering(
          line,
          line,
          results ->
              results.add(
                  results
                      .begin("vllm-throughput", Tool.VLLM_THROUGHPUT, line)
                      .fixed(Setting.ENGINE, Engines.VLLM)
                      .value(Metric.REQUESTS_PER_S, Records.group(line, rates, "requests"))
                      .value(Metric.TOTAL_TPS, Records.group(line, rates, "total"))
                      .value(Metric.OUTPUT_TPS, Records.group(line, rates, "output"))));
    }
  }

  private void latency(int line, Matcher latency) {
    if (!latency.find()) {
      return;
    }
    String rank = latency.group("rank");
    if (rank == null || line > last + 2) {
      finish();
      first = line;
    }
    latencies.put(
        rank == null ? Stat.MEAN : Stat.percentile(Integer.parseInt(rank)),
        Records.group(line, latency, "seconds"));
    last = line;
  }
}
