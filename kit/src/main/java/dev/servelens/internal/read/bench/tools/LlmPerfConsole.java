package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What LLMPerf prints, read as the summary that it would save. */
final class LlmPerfConsole implements Printer {
  static final String LAST_LABEL = "Completed Requests Per Minute";

  private static final String PROGRAM = "token_benchmark_ray.py";
  private static final Set<String> SECTIONS =
      Set.of(
          "inter_token_latency_s",
          "ttft_s",
          "end_to_end_latency_s",
          "request_output_throughput_token_per_s",
          "number_input_tokens",
          "number_output_tokens");
  private static final Map<String, String> TOTALS =
      Map.of(
          "Number Of Errored Requests",
          "number_errors",
          "Overall Output Throughput",
          "mean_output_throughput_token_per_s",
          "Number Of Completed Requests",
          "num_completed_requests",
          LAST_LABEL,
          "num_completed_requests_per_min");
  private static final Pattern ENTRY =
      Pattern.compile("(?<label>[A-Za-z][\\w ]{1,40}?)(?: =|:) (?<value>[\\d.e+-]{1,30}+)");
  private static final Pattern MODEL =
      Pattern.compile("benchmark for (?<name>\\S{1,200}+) queried");
  private static final int LONGEST_GAP = 12;

  private final Printout out;
  private final ClientCommand command = new ClientCommand(PROGRAM);
  private final Map<String, Json> fields = new LinkedHashMap<>();
  private Json model = Json.MISSING;
  private String section = "";
  private int first;
  private int last;

  LlmPerfConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    String text = line.text().strip();
    if (first > 0
        && (line.number() > last + LONGEST_GAP
            || fields.containsKey("results_" + text + "_mean"))) {
      finish();
    }
    if (text.contains(PROGRAM)) {
      finish();
    }
    if (command.accept(line)) {
      return;
    }
    if (text.contains("esults for token benchmark")) {
      finish();
      Matcher named = MODEL.matcher(text);
      model = named.find() ? Records.group(line.number(), named, "name") : Json.MISSING;
    } else if (SECTIONS.contains(text)) {
      section = text;
      first = first > 0 ? first : line.number();
      last = line.number();
    } else if (first > 0) {
      entry(line.number(), ENTRY.matcher(text));
    }
  }

  private void entry(int line, Matcher entry) {
    if (entry.matches()) {
      String label = entry.group("label");
      fields.putIfAbsent(
          "results_" + TOTALS.getOrDefault(label, section + "_" + label),
          Records.group(line, entry, "value"));
      last = line;
      if (label.equals(LAST_LABEL)) {
        finish();
      }
    }
  }

  @Override
  public void finish() {
    if (!fields.isEmpty()) {
      Map<String, Json> record = new LinkedHashMap<>(command.take().fields());
      record.putAll(fields);
      record.putIfAbsent("model", model);
      out.covering(first, last, results -> new LlmPerf().read(Json.object(first, record), results));
      model = Json.MISSING;
    }
    fields.clear();
    first = 0;
  }
}
