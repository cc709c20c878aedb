package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Locale;

/** A row of the {@code runs} table. */
public final class OwnRuns implements Shape {

  @Override
  public boolean recognises(Json record) {
    return record.has("run", "config", "tool", "status");
  }

  @Override
  public void read(Json record, Results out) {
    RunDraft run =
        out.begin(
            "servelens-runs",
            Tool.named(record.get("tool").text()).orElse(Tool.CUSTOM),
            record.line());
    record
        .fields()
        .forEach(
            (column, value) -> {
              String name = column.toLowerCase(Locale.ROOT);
              if (Setting.isValid(name)) {
                run.setting(name, value);
              }
              Measure.parse(column)
                  .or(() -> Measure.parse(name))
                  .ifPresent(measure -> run.figure(measure, value, 1));
            });
    Coded.parse(BenchRun.Status.class, record.get("status").text()).ifPresent(run.run()::status);
    if (!record.get("began").isPresent()) {
      run.ended(record.get("time"));
    }
    run.began(record.get("began"))
        .ended(record.get("ended"))
        .run()
        .kind(BenchRun.Kind.SUMMARY)
        .label(record.get("label").text());
    out.add(run);
  }
}
