package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The runs of one file: it numbers them, and passes them to the sink when it is closed. */
public final class Results implements AutoCloseable {
  /** How the records were saved; a format's id ends in it. */
  public enum Medium {
    JSON,
    CSV,
    XLSX,
    SQLITE,
    CONSOLE,
    /** A worklog, whose cells may hold sentences. */
    TEXT
  }

  private final Source source;
  private final ReadOptions options;
  private final Sink sink;
  private final Medium medium;
  private final List<BenchRun> runs = new ArrayList<>();
  private final Map<String, String> names = new HashMap<>();
  private Map<String, Json> around = Map.of();
  private int begun;

  public Results(Source source, ReadOptions options, Sink sink, Medium medium) {
    this.source = source;
    this.options = options;
    this.sink = sink;
    this.medium = medium;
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

  public Medium medium() {
    return medium;
  }

  public Origin origin(int line) {
    return source.origin(line);
  }

  /** The runs added so far. */
  public List<BenchRun> runs() {
    return Collections.unmodifiableList(runs);
  }

  /** Names the file's format by its family, such as {@code llama-bench}. */
  public void format(String family) {
    sink.format(family + "-" + medium.name().toLowerCase(Locale.ROOT));
  }

  /** Begins the file's next run, and names the family of formats that it is in. */
  public RunDraft begin(String family, Tool tool, int line) {
    format(family);
    begun++;
    return new RunDraft(
        BenchRun.builder(source.runId(begun), origin(line), tool.id()), tool, options.zone());
  }

  /** As {@link #begin(String, Tool, int)}, for a family that is named after its tool. */
  public RunDraft begin(Tool tool, int line) {
    return begin(tool.id(), tool, line);
  }

  public BenchRun add(RunDraft draft) {
    around.forEach(draft::named);
    BenchRun run = draft.build(medium == Medium.TEXT ? any -> {} : sink::add);
 runs.add(run);
 return run;
  }

  /** Adds a run that is another view of what the files beside it hold. */
  public BenchRun add(RunDraft draft, Companion.Relation relation) {
    draft.run().kind(BenchRun.Kind.SUMMARY);
    BenchRun run = add(draft);
    sink.add(new Companion(run.origin(), run.id(), relation));
    return run;
  }

  /** Says what the file calls a run, or the part that it stands in; the outer name comes first. */
  public void name(BenchRun run, String name) {
    if (!name.isBlank()) {
      names.merge(run.id(), name.strip(), (inner, outer) -> outer + " / " + inner);
    }
  }

  /** Names the part of the file in which the runs that a step adds stand. */
  public void naming(String part, Runnable step) {
    int before = runs.size();
    step.run();
    runs.subList(before, runs.size()).forEach(run -> name(run, part));
  }

  /** Gives some settings to the runs that a step adds, unless they state their own. */
  public void within(Map<String, Json> settings, Runnable step) {
    around = settings;
    step.run();
    around = Map.of();
  }

  /** The runs, of which those that only their names tell apart are marked as variants. */
  public List<BenchRun> namedRuns() {
    return names.isEmpty() ? runs() : Variants.byLabel(runs, names);
  }

  @Override
  public void close() {
    namedRuns().forEach(sink::add);
  }
}
