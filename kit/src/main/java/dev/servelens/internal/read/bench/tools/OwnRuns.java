package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.core.Coded;
import dev.servelens.internal.core.Measure;
import dev.servelens.internal.core.Run;
import dev.servelens.internal.core.Setting;
import dev.servelens.internal.read.bench.run.Draft;
import dev.servelens.internal.read.bench.run.Results;
import dev.servelens.internal.read.bench.run.Shape;
import dev.servelens.internal.read.bench.run.Tool;
import dev.servelens.internal.read.json.Json;
import java.util.Locale;

/** A row of the {@code runs} table. */
public final class OwnRuns implements Shape {

  @Override
  public boolean recognises(Json record) {
    return record.has("run", "config", "tool", "status");
  }

  @Override
  public void read(Json record, Results out) {
    Draft run =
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
    Coded.parse(Run.Status.class, record.get("status").text()).ifPresent(run.run()::status);
    if (!record.get("began").isPresent()) {
      run.ended(record.get("time"));
    }
    run.began(record.get("began"))
        .ended(record.get("ended"))
        .run()
        .kind(Run.Kind.SUMMARY)
        .label(record.get("label").text());
    out.add(run);
  }
}
