package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.bench.tools.ConsoleBlocks;
import dev.servelens.internal.read.telemetry.TelemetryReaders;
import dev.servelens.internal.read.terminal.Gutter;
import dev.servelens.internal.read.terminal.PrintedRun;
import dev.servelens.internal.read.terminal.Surroundings;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What programs printed and people pasted into a document: results, logs and GPU screens. Each goes
 * to its own reader, and is taken off the page so that it is not read as prose.
 */
final class Pasted {
  private static final Set<Metric> NOT_WRITTEN =
      Set.of(Start.MAX_CONCURRENCY, Start.PREEMPTIONS, Start.TRACEBACKS);

  /** "It crashed" may be said of a failure of any kind. */
  private static final Set<Failure.Kind> VAGUE =
      Set.of(Failure.Kind.OTHER, Failure.Kind.ENGINE_DEAD);

  private static final Pattern ENVIRONMENT =
      Pattern.compile(
          "Collecting environment information|Is debug build\\s*+:|CUDA available: |Architecture: {3,}+\\w|ROCk module|HSA (?:System Attributes|Agents)|Agent \\d++ *+$");

  private static final Pattern PROGRESS =
      Pattern.compile("it(?:/s)?, est\\. speed input: |Client ++\\d++, seq ");

  /** A long worklog tells of many failures of one kind, and pastes few. */
  private static final int NEARBY_LINES = 150;

  private final WorklogText page;
  private final Surroundings surroundings;
  private final Sink others = new Sink();
  private final List<PrintedRun> blocks = new ArrayList<>();
  private final List<Start> starts;
  private final int runs;
  private boolean failureTold;

  Pasted(Source source, WorklogText page, ReadOptions options) throws IOException {
    this.page = page;
    surroundings = new Surroundings(source.origin(0), true);
    blocks.addAll(ConsoleBlocks.find(source, lines(new BitSet()), options, others, surroundings));
    BitSet taken = covered(block -> true);
    blocks.addAll(
        PastedFiles.find(
            source,
            lines(taken).stream()
                .map(line -> new Line(line.number(), line.text().replaceFirst("^(?: *+>)++", "")))
                .toList(),
            options,
            blocks.size(),
            others));
    taken = covered(block -> !isOfLog(block));
    List<Line> rest = lines(taken);
    PastedLogs logs =
        new PastedLogs(source, BrokenBenchmarks.withLoadsShown(rest, blocks), options);
    starts = logs.starts();
    if (starts.size() == 1
        && surroundings.commandLines().previousSetBit(starts.get(0).origin().line()) < 0) {
      EngineCalls calls = new EngineCalls(rest);
      starts.replaceAll(start -> start.withSettings(calls.of(start).with(start.settings())));
    }
    if (starts.stream().allMatch(start -> start.failure() == null)) {
      BrokenBenchmarks.client(source, rest, blocks.size()).ifPresent(blocks::add);
    }
    blocks.replaceAll(this::withItsStart);
    taken = covered(block -> true);
    runs = blocks.size();
    blocks.removeIf(
        block ->
            isOfLog(block)
                && !logs.repeated().get(block.firstLine(), block.lastLine() + 1).isEmpty());
    logs.formats().forEach(others::format);
    TelemetryReaders.readScreens(source, options, others);
    BitSet logged = logs.taken();
    logged.andNot(surroundings.commandLines());
    surroundings.ignore(logged);
    taken.or(logged);
    taken.or(environment(lines(taken)));
    taken.stream()
        .mapToObj(page::line)
        .filter(line -> !page.written(line).contains("```"))
        .forEach(page::blank);
  }

  /** How many ids of runs are used up. */
  int runs() {
    return runs;
  }

  Stream<Figure> figures() {
    return blocks.stream().flatMap(block -> block.run().figures().stream());
  }

  /** Whether it holds a result or a log. */
  boolean isAny() {
    return !blocks.isEmpty() || !starts.isEmpty();
  }

  /**
   * The starts of the pasted logs, numbered after so many. A pasted log serves no other file's
   * runs.
   */
  List<Start> starts(int after) {
    List<Start> ordered =
        starts.stream().sorted(Comparator.comparingInt(start -> start.origin().line())).toList();
    List<Settings> settings = surroundings.ofServers(ordered);
    return IntStream.range(0, ordered.size())
        .mapToObj(i -> ordered.get(i).withSettings(settings.get(i)).asWritten(after + i + 1))
        .toList();
  }

  /** Whether a sentence's speed is one that a pasted log has, and so of no run. */
  boolean isLogged(Written written) {
    Figure figure = written.figure();
    if (starts.isEmpty()
        || written.statement().form() == Statement.Form.ROW
        || !Likeness.family(figure.metric()).equals(Metric.OUTPUT_TPS)) {
      return false;
    }
    return starts.stream()
        .flatMapToDouble(
            start ->
                DoubleStream.concat(
                    IntStream.range(0, start.samples().size())
                        .mapToDouble(row -> start.samples().value(Samples.Field.OUTPUT_TPS, row)),
                    start.requests().stream().mapToDouble(Request::userOutputTps)))
        .anyMatch(speed -> Math.abs(speed - figure.value()) <= figure.rounding() + 1e-9);
  }

  /**
   * The starts that sentences tell of, less those that only announce or discuss a pasted one. An
   * error that such a sentence quotes beside its settings ceases to count as pasted.
   */
  List<Start> withoutRetold(List<Start> told) {
    failureTold = told.stream().anyMatch(one -> one.failure() != null);
    starts.removeIf(logged -> told.stream().anyMatch(one -> quotes(one, logged)));
    return told.stream()
        .filter(one -> starts.stream().noneMatch(logged -> retells(one, logged)))
        .toList();
  }

  private static boolean quotes(Start told, Start logged) {
    Failure said = told.failure();
    return said != null
        && !told.settings().isEmpty()
        && said.origin().line() == logged.origin().line();
  }

  private static boolean retells(Start told, Start logged) {
    Failure said = told.failure();
    Failure shown = logged.failure();
    return said != null
        && shown != null
        && told.figures().isEmpty()
        && (said.kind() == shown.kind()
            || VAGUE.contains(said.kind())
            || said.evidence()
                .contains(StringUtils.left(shown.evidence(), PastedLogs.QUOTED_AT_LEAST)))
        && !Likeness.contradict(told.settings(), logged.settings())
        && Math.abs(told.origin().line() - logged.origin().line()) < NEARBY_LINES;
  }

  /** Adds the runs, which take the settings that they do not state from the text above them. */
  void addTo(Sink sink, List<Statement> statements) {
    NavigableMap<Integer, Statement> byLine = new TreeMap<>();
    if (!blocks.isEmpty()) {
      statements.forEach(one -> byLine.put(page.origin(one.parsed().span().start()).line(), one));
    }
    Function<PrintedRun, Optional<Statement>> above =
        block -> Optional.ofNullable(byLine.floorEntry(block.firstLine())).map(Map.Entry::getValue);
    List<String> table = new ArrayList<>();
    List<Start> explained = blocks.stream().anyMatch(Pasted::isOfLog) ? starts(0) : List.of();
    for (PrintedRun block :
        surroundings.explain(
            blocks,
            one ->
                withItsGpu(
                    above.apply(one).map(Pasted::told).orElse(Settings.EMPTY), one, explained))) {
      Optional<Statement> lead = above.apply(block);
      BenchRun run = block.run();
      if (run.isWritten()) {
        run =
            run.label().isEmpty()
                ? run.withLabel(lead.map(one -> one.section().name()).orElse(""))
                : run;
        for (Figure figure : run.figures()) {
          sink.add(new Measurement(figure, Role.RESULT, run.settings(), run.id()));
        }
      }
      if (lead.filter(this::isIllustration).isPresent()) {
        sink.add(new Passage(run.origin(), Passage.Form.ILLUSTRATION, List.of(run.id())));
      } else if (run.isWritten()) {
        table.add(run.id());
      }
      sink.format(run.tool());
      sink.add(run);
    }
    if (!table.isEmpty()) {
      sink.add(new Passage(page.origin(0), Passage.Form.TABLE, table));
    }
    for (Start start : starts) {
      start.figures().stream()
          .filter(figure -> !figure.derived() && !NOT_WRITTEN.contains(figure.metric()))
          .forEach(
              figure ->
                  sink.add(
                      new Measurement(
                          figure, Role.RESULT, start.settings().only(Setting::isCanonical), null)));
    }
    others.formats().stream()
        .filter(format -> !format.endsWith("-console") || blocks.isEmpty())
        .forEach(sink::format);
    others.facts().forEach(sink::add);
    if (starts.isEmpty() && !failureTold) {
      Complaint.in(lines(new BitSet()).stream().limit(PastedLogs.TITLE_WITHIN).toList())
          .ifPresent(title -> sink.add(title.alone(page.origin(0))));
    }
  }

  /**
   * The machine's description that bug reports ask for, a client's echo of every default or of each
   * request, and a bar that is not yet full are no prose.
   */
  private static BitSet environment(List<Line> lines) {
    BitSet dump = new BitSet();
    boolean within = false;
    for (Line line : lines) {
      String bare = Gutter.without(line.text());
      within =
          ENVIRONMENT.matcher(bare).lookingAt()
              || (within
                  && !bare.startsWith("#")
                  && !bare.startsWith("```")
                  && !bare.startsWith("</"));
      dump.set(
          line.number(),
          (within && !bare.startsWith("GPU "))
              || PROGRESS.matcher(bare).find()
              || bare.startsWith("Namespace(backend=")
              || bare.startsWith("Namespace(subparser="));
    }
    return dump;
  }

  private static Settings told(Statement lead) {
    return lead.isUnreal() || lead.parsed().hasResults()
        ? lead.scope()
        : lead.scope().with(lead.parsed().settings());
  }

  private boolean isIllustration(Statement lead) {
    return lead.section().isIllustration()
        || (lead.form() != Statement.Form.CODE
            && WorklogSection.announcesIllustration(page.plain(lead.parsed().span())));
  }

  private static boolean isOfLog(PrintedRun block) {
    return List.of(Tool.LLAMA_CLI.id(), Tool.LLAMA_SERVER.id()).contains(block.run().tool());
  }

  /** llama.cpp logs its settings above its timings. */
  private PrintedRun withItsStart(PrintedRun block) {
    return starts.stream()
        .filter(start -> isOfLog(block) && start.origin().line() <= block.lastLine())
        .reduce((earlier, later) -> later)
        .filter(start -> holds(start, block))
        .map(
            start ->
                block.with(
                    block
                        .run()
                        .withSettings(
                            start
                                .settings()
                                .only(Setting::isOfServer)
                                .with(block.run().settings()))))
        .orElse(block);
  }

  /** The GPU that a label gives the start of these timings, unless nearer words name another. */
  private static Settings withItsGpu(Settings told, PrintedRun block, List<Start> explained) {
    int said = told.entry(Setting.HARDWARE).map(entry -> entry.origin().line()).orElse(0);
    return explained.stream()
        .filter(start -> isOfLog(block) && isTimed(start, block))
        .flatMap(start -> start.settings().entry(Setting.HARDWARE).stream())
        .filter(gpu -> gpu.basis() == Basis.PROSE && gpu.origin().line() > said)
        .findFirst()
        .map(gpu -> told.toBuilder().put(Setting.HARDWARE, gpu).build())
        .orElse(told);
  }

  private static boolean isTimed(Start start, PrintedRun block) {
    return start.requests().stream()
        .map(request -> request.origin().line())
        .anyMatch(line -> block.firstLine() <= line && line <= block.lastLine());
  }

  /** A start may begin in an earlier fence, such as that of {@code --version}. */
  private boolean holds(Start start, PrintedRun block) {
    return (isTimed(start, block) && !start.figures().isEmpty())
        || IntStream.range(start.origin().line(), block.firstLine())
            .noneMatch(line -> page.written(page.line(line)).contains("```"));
  }

  private BitSet covered(Predicate<PrintedRun> wanted) {
    BitSet lines = new BitSet();
    blocks.stream()
        .filter(wanted)
        .forEach(block -> lines.set(block.firstLine(), block.lastLine() + 1));
    return lines;
  }

  private List<Line> lines(BitSet blank) {
    return IntStream.rangeClosed(1, page.lines())
        .mapToObj(number -> new Line(number, page.written(page.line(number)).stripTrailing()))
        .map(
            line ->
                blank.get(line.number()) && !line.text().contains("```")
                    ? new Line(line.number(), "")
                    : line)
        .toList();
  }
}
