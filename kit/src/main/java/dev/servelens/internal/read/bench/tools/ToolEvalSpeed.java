package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A row of tool-eval-bench's throughput table. Above one request its rates are aggregates. */
public final class ToolEvalSpeed implements Shape {
  private static final Pattern TEST =
      Pattern.compile(
          "pp(?<pp>\\d{1,9}) tg(?<tg>\\d{1,9})(?: ?@ ?d(?<depth>\\d{1,9}))?(?: {1,3}c(?<load>\\d{1,9}))?");

  @Override
  public boolean recognises(Json record) {
    return record.has("test", "pp t/s", "tg t/s", "TTFT (ms)");
  }

  @Override
  public void read(Json row, Results out) {
    Matcher test = TEST.matcher((row.get("test").text() + " " + row.get("c").text()).strip());
    if (!test.matches()) {
      out.sink().unread(1);
      return;
    }
    out.add(
        out.begin(Tool.TOOL_EVAL, row.line())
            .value(Metric.INPUT_TPS, Records.mean(row.get("pp t/s")))
            .value(Metric.OUTPUT_TPS, Records.mean(row.get("tg t/s")))
            .figure(Metric.TTFT_MS, Stat.MEAN, Records.mean(row.get("TTFT (ms)")), 1)
            .figure(
                Metric.other("estimated_e2e_ms"), Stat.MEAN, Records.mean(row.get("Total (ms)")), 1)
            .setting(Setting.MODEL, row.get("model_filename"))
            .setting(Setting.INPUT_LEN, Records.group(row.line(), test, "pp"))
            .setting(Setting.OUTPUT_LEN, Records.group(row.line(), test, "tg"))
            .setting(Setting.DEPTH, Records.group(row.line(), test, "depth"))
            .setting(Setting.CONCURRENCY, Records.group(row.line(), test, "load"))
            .fixed(Setting.CONCURRENCY, 1));
  }
}
