package dev.servelens.internal.read.bench;

import dev.servelens.internal.core.Origin;
import dev.servelens.internal.core.Run;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.source.Source;

/** The runs of one file: it numbers them and passes them to the sink. */
public final class Results {
  private final Source source;
  private final ReadOptions options;
  private final Sink sink;
  private int runs;

  public Results(Source source, ReadOptions options, Sink sink) {
    this.source = source;
    this.options = options;
    this.sink = sink;
  }

  public Source source() {
    return source;
  }

  public ReadOptions options() {
    return options;
  }

  public Sink sink() {
    return sink;
  }

  public Origin origin(int line) {
    return source.origin(line);
  }

  /** Begins the file's next run, and names the format that it is in. */
  public Draft begin(String format, Tool tool, int line) {
    sink.format(format);
    runs++;
    return new Draft(
        Run.builder(source.runId(runs), origin(line), tool.id()), tool, options.zone());
  }

  public Run add(Draft draft) {
    Run run = draft.build();
    sink.add(run);
    return run;
  }
}
