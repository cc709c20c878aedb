package dev.servelens;

import dev.servelens.internal.check.Folded;
import dev.servelens.internal.diagnose.FailureReport;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.formula.SmileFrames;
import dev.servelens.internal.plot.PlotData;
import dev.servelens.internal.plot.StudyData;
import dev.servelens.internal.read.Unread;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.report.ReportContent;
import dev.servelens.internal.report.SourcesReport;
import dev.servelens.internal.shape.Derivation;
import dev.servelens.internal.shape.Edits;
import dev.servelens.internal.shape.Face;
import dev.servelens.internal.shape.FaceTable;
import dev.servelens.internal.shape.Filters;
import dev.servelens.internal.shape.Joined;
import dev.servelens.internal.shape.Points;
import dev.servelens.internal.shape.Ratios;
import dev.servelens.internal.shape.Remarks;
import dev.servelens.internal.shape.Shaped;
import dev.servelens.internal.shape.Summaries;
import dev.servelens.internal.shape.Variables;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import smile.data.DataFrame;
import tech.tablesaw.api.Table;

/**
 * Everything read from an experiment folder. It is immutable, and each table is a fresh copy. Each
 * way to reshape it gives a study again, on which every analysis works.
 *
 * <pre>{@code
 * var mine = study.where("concurrency>=8").derive("tps_per_gpu (tok/s)", "output_tps / gpus");
 * mine.pivot("config", "concurrency", "tps_per_gpu");
 * mine.plot().x("itl_ms_p99").y("tps_per_gpu").colour("max_num_batched_tokens");
 * mine.fit("log(tps_per_gpu) ~ log(max_num_batched_tokens) * log(concurrency)");
 * }</pre>
 *
 * <p>A name is anything that {@link Run} knows, and {@code arg.} or {@code x.} may be left out. A
 * wrong one is refused with the nearest right ones. Whatever a call leaves undone is among the
 * {@link #warnings} and the findings, and a notebook prints it.
 */
public final class Study extends Result {
  private final Dataset data;
  private final Face face;

  Study(Dataset data) {
    this(data, Face.NONE);
  }

  private Study(Dataset data, Face face) {
    super(
        List.of(data),
        () -> face.isNone() ? SourcesReport.overview(data) : FaceTable.document(data, face),
        () -> warnings(data));
    this.data = data;
    this.face = face;
  }

  private static List<Message> warnings(Dataset data) {
    return Stream.concat(
            Folded.troubles(data.facts(InputFile.class)).stream(), Remarks.in(data).stream())
        .toList();
  }

  /**
   * The rows of the table {@code files} that look like data and gave nothing, damaged or not. Each
   * {@code note} has the cause and the remedy.
   */
  public Table unread() {
    List<InputFile> files = data.facts(InputFile.class);
    int[] rows =
        IntStream.range(0, files.size()).filter(row -> Unread.is(files.get(row))).toArray();
    return only(() -> rows("files").select(rows)).table();
  }

  /** A study of nothing. It has every table, with no rows. */
  public static Study empty() {
    return new Study(Dataset.of("", Wishes.NONE, List.of()));
  }

  @Override
  public List<String> tableNames() {
    return face.isNone()
        ? Tables.NAMES
        : Stream.concat(Stream.of(FaceTable.NAME), Tables.NAMES.stream()).toList();
  }

  /**
   * The table that a derived, summarised, pivoted or ranked study shows; of any other, its {@link
   * #runs}.
   */
  @Override
  public Table table() {
    return table(face.isNone() ? "runs" : FaceTable.NAME);
  }

  @Override
  public Table table(String name) {
    return super.table(name);
  }

  /**
   * One table as a result, under conditions such as {@code "concurrency>=8"}. One on a setting
   * selects runs and starts before anything is aggregated; one on another column selects rows.
   */
  public Result only(String table, String... conditions) {
    if (table.equals(FaceTable.NAME) && tableNames().contains(table)) {
      return where(conditions).only(table);
    }
    Rows rows = ServelensException.guard(() -> Tables.named(table, data, List.of(conditions)));
    List<Message> idle =
        ServelensException.guard(() -> Filters.idleSettings(data, List.of(conditions)));
    Notebook.warn(() -> idle);
    return new Result(
        studies(),
        () -> Document.of(rows),
        () -> Stream.concat(warnings(data).stream(), idle.stream()).toList());
  }

  /** A row per run, repeats included, with its server's settings. */
  public Table runs() {
    return table("runs");
  }

  /** A row per configuration and load: repeats, throughput, per-user speed, latency and scaling. */
  public Table concurrency() {
    return table("concurrency");
  }

  /** A row per configuration and workload: its best rates, and the load at which each came. */
  public Table throughput() {
    return table("throughput");
  }

  /** A row per server configuration: KV capacity, and the requests that fit in it. */
  public Table kv() {
    return table("kv");
  }

  /** A row per worklog entry: its date, the settings tried, and what became of them. */
  public Table timeline() {
    return table("timeline");
  }

  /** A row per doubt or warning, the worst first. */
  public Table findings() {
    return table("findings");
  }

  /** How the folder was understood: its files, factors and guesses, and what was left out. */
  public Explanation explain() {
    return new Explanation(data);
  }

  /**
   * The fewest columns that tell its points apart: the load first, then workload and server
   * settings.
   */
  public List<String> factors() {
    return ServelensException.guard(() -> Points.factors(Evidence.of(data).cells()));
  }

  /**
   * The first of these names that some run has, for code that must suit any study; failing that,
   * the first.
   */
  public String firstOf(String name, String... others) {
    return ServelensException.guard(
        () ->
            Stream.concat(Stream.of(name), Stream.of(others))
                .filter(each -> Variables.isPresent(data, each))
                .findFirst()
                .orElse(name));
  }

  /** Its runs, in the order of {@link #runs}. */
  public List<Run> listRuns() {
    return Run.all(data, data.runs());
  }

  /** Its configurations, ordered by their settings. */
  public List<Configuration> listConfigurations() {
    return ServelensException.guard(data::configurations).stream()
        .map(
            config ->
                new Configuration(
                    config.name(), Run.shown(config.settings()), Run.all(data, config.runs())))
        .toList();
  }

  /** Its findings, the worst first. */
  public List<Finding> listFindings() {
    return ServelensException.guard(() -> Findings.of(data)).stream().map(Finding::new).toList();
  }

  /**
   * A metric's median and interval, as every table gives them.
   *
   * @throws ServelensException unless the study has been narrowed to one configuration, workload
   *     and load
   */
  public Estimate estimate(String metric) {
    return ServelensException.guard(
        () ->
            Estimate.of(
                Summaries.estimate(data, metric),
                Derivation.unitIn(
                    Words.ENGLISH.text(Variables.present(data, metric).column().label()))));
  }

  /**
   * The runs and starts that meet every condition: a comparison ({@code "concurrency>=8"}), a list
   * ({@code "tp=2|4"}), a range ({@code "concurrency=4..16"}), a glob ({@code "config=b*-np8"}) or
   * a regular expression ({@code "model~(?i)qwen"}); {@code !=} and {@code !~} negate, and so keep
   * runs that lack the name. One on a metric judges each run by itself, so to judge points by their
   * medians, {@link #summarise} first.
   */
  public Study where(String... conditions) {
    return changed(() -> Filters.where(data, List.of(conditions)));
  }

  /** The runs that pass a test. */
  public Study where(Predicate<Run> test) {
    return changed(() -> Filters.where(data, run -> test.test(new Run(run))));
  }

  /** As {@link #where(String...)}, but conditions that leave no run and no start are an error. */
  public Study select(String... conditions) {
    Study chosen = where(conditions);
    if (conditions.length > 0 && chosen.data.runs().isEmpty() && chosen.data.starts().isEmpty()) {
      throw nothingMeets(List.of(conditions), Remarks.shortfalls(data, chosen.data));
    }
    return chosen;
  }

  /**
   * Without the runs that meet every condition. Reports list them with the reason, as does the
   * table {@code dropped}.
   */
  public Study drop(String reason, String... conditions) {
    if (conditions.length == 0) {
      throw new ServelensException(Message.of("shape.dropped.which"));
    }
    return changed(
        () ->
            Filters.drop(data, Filters.where(data, List.of(conditions)), Language.message(reason)));
  }

  /** As {@link #drop(String, String...)}, for the runs that pass a test. */
  public Study drop(String reason, Predicate<Run> test) {
    return changed(() -> Filters.drop(data, where(test).data, Language.message(reason)));
  }

  /**
   * With a new metric in each run, which a run lacks if its value is not finite. The name may end
   * in a unit, as in {@code "price (USD per million tokens)"}. The metric is better the way that it
   * moves when the figures behind it improve; to see that, the function is called more than once.
   */
  public Study derive(String name, ToDoubleFunction<Run> value) {
    return showing(
        () -> Derivation.of(data, name, run -> value.applyAsDouble(new Run(run)), true),
        () -> Derivation.nameIn(name));
  }

  /**
   * As {@link #derive(String, ToDoubleFunction)}, by arithmetic such as {@code "output_tps /
   * gpus"}.
   */
  public Study derive(String name, String formula) {
    return showing(() -> Derivation.of(data, name, formula), () -> Derivation.nameIn(name));
  }

  /**
   * With {@code METRIC_ratio}: each run's figure over the baseline's at the matching point. Its
   * interval and verdict are those of a comparison.
   *
   * @param baseline a configuration's name, or conditions such as {@code "concurrency=1"}
   */
  public Study ratio(String metric, String baseline) {
    return showing(
        () -> Ratios.of(data, metric, Optional.of(baseline)), () -> Ratios.nameOf(data, metric));
  }

  /** As {@link #ratio(String, String)}, against the study's own baseline. */
  public Study ratio(String metric) {
    return showing(
        () -> Ratios.of(data, metric, Optional.empty()), () -> Ratios.nameOf(data, metric));
  }

  /** With a column of one's own on the runs that meet the conditions. It never parts repeats. */
  public Study tag(String name, Object value, String... conditions) {
    return showing(
        () ->
            Edits.set(
                data,
                Filters.where(data, List.of(conditions)),
                Edits.tag(data, name),
                run -> value,
                value),
        () -> name);
  }

  /** As {@link #tag(String, Object, String...)}, with a value for each run, or null for none. */
  public Study tag(String name, Function<Run, ?> value) {
    return showing(
        () -> Edits.set(data, data, Edits.tag(data, name), run -> value.apply(new Run(run)), null),
        () -> name);
  }

  /**
   * With a setting supplied or corrected in the runs that meet the conditions, which may regroup
   * them.
   */
  public Study set(String setting, Object value, String... conditions) {
    return changed(
        () ->
            Edits.set(
                data,
                Filters.where(data, List.of(conditions)),
                Edits.setting(data, setting),
                run -> value,
                value));
  }

  /**
   * As {@link #set(String, Object, String...)}, with a value for each run, or null to leave it be.
   */
  public Study set(String setting, Function<Run, ?> value) {
    return changed(
        () ->
            Edits.set(
                data, data, Edits.setting(data, setting), run -> value.apply(new Run(run)), null));
  }

  /**
   * With a configuration, setting, tag or metric under another name, such as {@code x.speed} as
   * {@code output_tps}.
   */
  public Study rename(String from, String to) {
    return shaped(() -> new Shaped(Edits.rename(data, from, to), face.renaming(data, from, to)));
  }

  /**
   * With words for a metric of one's own in charts and reports: one text, or the English and the
   * Chinese.
   */
  public Study label(String metric, String... text) {
    return changed(() -> Edits.describe(data, metric, old -> old.titled(Language.message(text))));
  }

  /**
   * Says which way a metric of one's own improves, where that does not follow from what it is made
   * of.
   */
  public Study higherIsBetter(String metric, boolean higher) {
    return changed(
        () ->
            Edits.describe(
                data, metric, old -> old.improving(higher ? Direction.HIGHER : Direction.LOWER)));
  }

  /** The same study under another title, which heads its report and names it in a {@link #join}. */
  public Study titled(String title) {
    return changed(() -> data.titled(Secrets.mask(title)));
  }

  /**
   * This study and others as one. The column {@code study} has each run's title, so {@code
   * compare("study=a", "study=b")} sets two against each other. Their runs never count as repeats
   * of each other; for that, read the folders together.
   */
  public Study join(Study... others) {
    return new Study(
        ServelensException.guard(
            () ->
                Joined.of(
                    Stream.concat(Stream.of(this), Stream.of(others)).map(Study::data).toList())));
  }

  /** The runs in groups, by the values of these columns. */
  public Groups groupBy(String... keys) {
    ServelensException.guard(() -> Stream.of(keys).map(Variables.of(data)::required).toList());
    return new Groups(this, List.of(keys));
  }

  /** As {@link Groups#summarise}, with a group for each configuration, workload and load. */
  public Study summarise(String... metrics) {
    return groupBy().summarise(metrics);
  }

  /** As {@link Groups#pivot}, with a row for each value of one column. */
  public Study pivot(String rows, String columns, String metric) {
    return groupBy(rows).pivot(columns, metric);
  }

  /** As {@link Groups#best}, of the whole study. */
  public Study best(String metric, String... limits) {
    return groupBy().best(metric, limits);
  }

  /**
   * A plot of its points; as it is, throughput against the load. For single rows, plot {@link
   * #only} a table.
   */
  @Override
  public Plot plot() {
    return super.plot();
  }

  /**
   * A fresh data frame for Smile's own models, with a row per run that counts and has every column.
   * Text is a nominal scale.
   *
   * @param columns names, or arithmetic such as {@code "log(output_tps)"}; none for the throughput
   *     and the settings that tell points apart
   */
  public DataFrame dataFrame(String... columns) {
    List<Message> notes = new ArrayList<>();
    DataFrame frame = ServelensException.guard(() -> SmileFrames.of(data, List.of(columns), notes));
    Notebook.warn(() -> notes);
    return frame;
  }

  /**
   * Two selections against each other, such as {@code "tp=1,concurrency=8"} and {@code
   * "tp=2,concurrency=8"}. A setting that they fix at different values does not prevent pairing.
   */
  public Comparison compare(String a, String b) {
    return ServelensException.guard(() -> Comparison.ofSelections(data, a, b));
  }

  /** B against this study as the baseline A: a verdict for each load and metric. */
  public Comparison compareWith(Study b) {
    return Comparison.of(data, b.data);
  }

  /**
   * Every other configuration against the study's baseline or, in a study with lanes, its lane's.
   */
  public Comparison compareWithBaseline() {
    return Comparison.withBaseline(data, Optional.empty());
  }

  /** Every other configuration against the one with this name, or with {@code name=value}. */
  public Comparison compareWithBaseline(String baseline) {
    return Comparison.withBaseline(data, Optional.of(baseline));
  }

  /** A model of output throughput against every setting that varies. */
  public Fit fit() {
    return fit("output_tps");
  }

  /**
   * The built-in model of one column of {@link #runs}, such as {@code "ttft_ms_p90"}, or a formula
   * such as {@code "log(output_tps) ~ log(concurrency) * kv_cache_dtype"}. In a formula {@code a:b}
   * is an interaction, {@code a*b} is {@code a + b + a:b}, {@code C(a)} takes a number by its
   * levels, {@code I(a/b)} is arithmetic, {@code - 1} drops the intercept, and {@code log} is
   * natural.
   */
  public Fit fit(String metric) {
    return Fit.of(ServelensException.guard(() -> Remarks.unlessEmptied(data)), metric);
  }

  /** The best settings within limits such as {@code "ttft_ms_p90<500"}, and what to run next. */
  public Advice advise(String... limits) {
    return adviseFor(Advice.THROUGHPUT, limits);
  }

  /** As {@link #advise}, for a goal: {@code per-gpu}, a metric, a score's name or a formula. */
  public Advice adviseFor(String goal, String... limits) {
    return Advice.of(
        data,
        ServelensException.guard(() -> Models.of(Remarks.unlessEmptied(data))),
        goal,
        List.of(limits));
  }

  /**
   * The replicas and GPUs for so many requests a second, within limits such as {@code
   * "ttft_ms_p90<500"}. Without any, the study's targets hold.
   */
  public Plan plan(double requestsPerSecond, String... limits) {
    return Plan.of(
        data, () -> limited(limits).withDemand(List.of("rate=" + Values.text(requestsPerSecond))));
  }

  /** As {@link #plan(double, String...)}, for the demand of the study file or the reader. */
  public Plan plan(String... limits) {
    return Plan.of(data, () -> limited(limits));
  }

  private Wishes limited(String... limits) {
    return data.wishes().withTargets(RunFields.of(data).spelt(List.of(limits)));
  }

  /** Findings, and GO or NO-GO on targets such as {@code "ttft_ms_p90<500"}. */
  public Check check(String... targets) {
    return Check.of(data, List.of(targets));
  }

  /** The root cause of each lost job, its fix, and the setting that separates it from the rest. */
  public Result diagnose() {
    return showing(() -> FailureReport.document(data));
  }

  /** Each run's energy, joules per token and cost. */
  public Energy energy() {
    return Energy.of(data);
  }

  /** KV capacity against token budget and memory, and the requests that fit at real lengths. */
  public KvCapacity kvCapacity() {
    return new KvCapacity(data);
  }

  /**
   * The chart that shows the study best: throughput against load or by configuration or, for a
   * server log alone, throughput, queue and KV use over time.
   */
  public Result chart() {
    return showing(() -> ReportContent.chart(data));
  }

  /** The report's first page alone: what to do, what it costs, and what could overturn it. */
  public Decision decision() {
    return new Decision(data);
  }

  /** The report, to show or to write. */
  public Report report() {
    return Report.of(data);
  }

  /**
   * Adds the next numbered update to a folder of progress updates, unless nothing here is new to
   * it.
   *
   * @param metrics the columns of {@link #runs} to follow, the deciding one first; none for the
   *     study file's, or else throughput, two latencies and the score
   * @throws java.io.UncheckedIOException if it cannot be written; earlier updates stay as they were
   */
  public Progress progress(String folder, String... metrics) {
    return ProgressLog.in(folder).track(metrics).add(this);
  }

  @Override
  Rows rows(String name) {
    return name.equals(FaceTable.NAME) && !face.isNone()
        ? document().required(name)
        : Tables.named(name, data);
  }

  @Override
  Document saved() {
    return face.isNone() ? Document.of(rows("runs")) : document();
  }

  @Override
  PlotData plotData() {
    return new StudyData(data, face);
  }

  Study shaped(ServelensException.Work<Shaped> step) {
    Shaped next = ServelensException.guard(step);
    Notebook.warn(() -> Remarks.shortfalls(data, next.data()));
    return new Study(next.data(), next.face());
  }

  private Study changed(ServelensException.Work<Dataset> step) {
    return shaped(() -> new Shaped(step.get(), face));
  }

  private Study showing(ServelensException.Work<Dataset> step, Supplier<String> column) {
    return shaped(() -> new Shaped(step.get(), face.showing(column.get())));
  }

  static ServelensException nothingMeets(List<String> conditions, List<Message> hints) {
    Message nothing = Message.of("study.nothing_selected").with("conditions", conditions);
    return new ServelensException(
        Message.sentences(Stream.concat(hints.stream(), Stream.of(nothing)).toList()));
  }

  Dataset data() {
    return data;
  }
}
