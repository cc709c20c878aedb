package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.PrintedLabel;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.WordTable;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What {@code evalscope perf} says of one load, under the labels of any of its versions. */
final class EvalscopePoint {
  // Its input rate divides by the requests' TTFTs, and its tokens per iteration are per chunk.
  private static final Map<String, String> MEANINGS =
      WordTable.of(
          """
          duration_s time_taken_for_tests test_duration
          completed_requests succeed_requests success_requests
          failed_requests failed_requests
          success_rate success success_rate
          output_tps output_token_throughput output_throughput throughput gen_s gen_toks_s
          total_tps total_token_throughput total_throughput
          requests_per_s request_throughput req_throughput average_qps rps
          e2e_ms average_latency avg_latency latency lat
          ttft_ms average_time_to_first_token avg_ttft ttft
          tpot_ms average_time_per_output_token avg_tpot tpot
          itl_ms average_inter_token_latency average_package_latency avg_itl itl
          user_output_tps decode
          x.request_input_tps input_token_throughput input_throughput
          x.tokens_per_chunk average_decoded_tokens_per_iter avg_decoded_tok_iter decoded_tok_iter
          concurrency number_of_concurrency concurrency conc
          request_rate request_rate rate
          num_prompts total_requests num
          input average_input_tokens_per_request avg_input_tokens input_tokens
          output average_output_tokens_per_request avg_output_tokens output_tokens
          chunks average_package_per_request
          model model
          """);
  private static final double TPOT_TOLERANCE = 0.03;

  /** A value with its label. */
  private record Entry(PrintedLabel label, Json value) {
    double factor(Metric metric) {
      return metric.equals(Metric.SUCCESS_RATE)
          ? RunDraft.PERCENT
          : WrittenUnit.timeFactor(metric, label.unit());
    }

    double millis() {
      return value.number() * factor(Metric.E2E_MS);
    }

    double roundingMs() {
      return Figure.roundingOf(value.text()) * factor(Metric.E2E_MS);
    }
  }

  private static final Entry NONE = new Entry(PrintedLabel.of(""), Json.MISSING);

  private final Map<Stat, Map<String, Entry>> byStat = new TreeMap<>();

  /** Takes a figure of the summary, or a setting. */
  void put(String label, Json value) {
    put(Stat.MEAN, label, value);
  }

  void put(Stat stat, String label, Json value) {
    PrintedLabel printed = PrintedLabel.of(label);
    String meaning = MEANINGS.get(printed.name());
    if (meaning != null && (value.isNumber() || meaning.equals(Setting.MODEL))) {
      byStat
          .computeIfAbsent(stat, key -> new LinkedHashMap<>())
          .putIfAbsent(meaning, new Entry(printed, value));
    }
  }

  /** Takes a row of percentiles. */
  void putRanks(Json row) {
    // Before there was a column for the gaps between chunks, they were called TPOT.
    boolean gapsAsTpot = row.has("Throughput(tokens/s)") && !row.has("ITL (s)");
    Stat.spelt(row.first("Percentiles", "Percentile").text())
        .ifPresent(
            stat ->
                row.fields()
                    .forEach(
                        (label, value) ->
                            put(stat, gapsAsTpot ? label.replace("TPOT", "ITL") : label, value)));
  }

  /** Whether it has more than settings and a duration. */
  boolean hasResults() {
    return byStat.values().stream()
        .anyMatch(
            entries -> entries.containsKey("e2e_ms") || entries.containsKey("completed_requests"));
  }

  /** Puts the figures and the load into a run. */
  RunDraft fill(RunDraft run) {
    boolean streamed = isStreamed(byStat.containsKey(Stat.P50) ? Stat.P50 : Stat.MEAN);
    byStat.forEach(
        (stat, entries) ->
            entries.forEach(
                (meaning, entry) ->
                    Metric.parse(meaning)
                        .filter(metric -> holds(metric, stat, streamed))
                        .ifPresent(
                            metric ->
                                run.figure(
                                    metric,
                                    stat.isPlain() ? RunDraft.statOf(metric, Stat.VALUE) : stat,
                                    entry.value(),
                                    entry.factor(metric)))));
    for (String setting : List.of(Setting.CONCURRENCY, Setting.REQUEST_RATE, Setting.NUM_PROMPTS)) {
      if (Double.isFinite(mean(setting).value().number())) {
        run.positive(setting, mean(setting).value());
      }
    }
    run.setting(Setting.MODEL, mean(Setting.MODEL).value());
    Lengths.infer(run, mean("input").value().number(), mean("output").value().number());
    return run;
  }

  /** The other rates among the percentiles are single requests', first token included. */
  private boolean holds(Metric metric, Stat stat, boolean streamed) {
    if (metric.unit() != Unit.MS && !metric.equals(Metric.USER_OUTPUT_TPS)) {
      return stat.isPlain();
    }
    return at(stat, metric.name()).value().number() > 0
        && (streamed || metric.equals(Metric.E2E_MS))
        && !(metric.equals(Metric.TPOT_MS) && stat.isPlain() && isOtherTpot());
  }

  /** Without streaming the first token comes with the last. */
  private boolean isStreamed(Stat stat) {
    Entry ttft = at(stat, "ttft_ms");
    Entry e2e = at(stat, "e2e_ms");
    return !(Math.abs(e2e.millis() - ttft.millis())
        <= Math.min(Math.max(e2e.roundingMs(), ttft.roundingMs()), e2e.millis() * TPOT_TOLERANCE));
  }

  /**
   * While it counted "packages", its time per output token was in turn one over the whole rate, the
   * latency over the tokens, and the time per chunk. It is TPOT only where the other figures agree.
   */
  private boolean isOtherTpot() {
    if (mean("output_tps").label().name().equals("throughput")) {
      return true;
    }
    Entry stated = mean("tpot_ms");
    double implied =
        (mean("e2e_ms").millis() - mean("ttft_ms").millis())
            / (mean("output").value().number() - 1);
    return mean("chunks").value().isPresent()
        && !(Math.abs(stated.millis() - implied) <= TPOT_TOLERANCE * implied + stated.roundingMs());
  }

  private Entry mean(String meaning) {
    return at(Stat.MEAN, meaning);
  }

  private Entry at(Stat stat, String meaning) {
    return byStat.getOrDefault(stat, Map.of()).getOrDefault(meaning, NONE);
  }
}
