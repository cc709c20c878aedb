package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.log.LogReaders;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Has the reader of logs read the parts of logs in a document. People paste a start, its traffic
 * and its error piece by piece, so parts are one log for as long as each goes on from the last.
 */
final class PastedLogs {
  /** So many characters of an error tell it from others. */
  static final int QUOTED_AT_LEAST = 30;

  static final int TITLE_WITHIN = 4;

  private static final int CONSEQUENCES_WITHIN = 100;
  private static final int MOST = 200;
  private static final String TRACEBACK = "Traceback (most recent call last)";

  private static final Pattern ERROR_AS_TITLE =
      Pattern.compile("# (?:\\[\\w++]:? *+)?(?<error>[\\w.]*?Error: .++)");

  private static final Pattern ENGINE =
      Pattern.compile("(?i)vllm|sglang|lmdeploy|tensorrt[-_]llm|EngineCore");

  /** Clients and builds raise others, such as those of connections and processes. */
  private static final Pattern OF_CODE =
      Pattern.compile(
          "(?<![\\w.])((?:Runtime|Value|Type|Assertion|Attribute|Key|Index|NotImplemented)Error: [^`*]{8,600}+)");

  /** A server that has served is past these. */
  private static final List<String> OF_LOADING =
      List.of("error loading model", "failed to read magic", "failed to open GGUF file");

  /** What a log tells of, in its order. */
  private enum Stage {
    NONE,
    SIZED,
    SERVING,
    FAILED;

    static Stream<Stage> of(Start start) {
      return Stream.of(
              start.figure(Metric.KV_CAPACITY_TOKENS).isPresent() ? SIZED : NONE,
              start.samples().size() > 0 || !start.requests().isEmpty() ? SERVING : NONE,
              start.failure() != null ? FAILED : NONE)
          .filter(stage -> stage != NONE);
    }
  }

  private final Source source;
  private final ReadOptions options;
  private final Relaunches relaunches;
  private final List<Start> starts = new ArrayList<>();

  private final Set<String> formats = new LinkedHashSet<>();
  private final BitSet taken = new BitSet();
  private final BitSet repeated = new BitSet();

  /** The lines that were another tool's are blank. */
  PastedLogs(Source source, List<Line> lines, ReadOptions options) throws IOException {
    this.source = source;
    this.options = options;
    List<LogStretches.Part> parts = LogStretches.of(lines).stream().limit(MOST).toList();
    relaunches = new Relaunches(parts.size() > 1 ? lines : List.of());
    List<Line> log = new ArrayList<>();
    List<Line> earlier = new ArrayList<>();
    TaskNumbers tasks = new TaskNumbers();
    Stage reached = Stage.NONE;
    Settings known = Settings.EMPTY;
    boolean rivalled = false;
    boolean begun = false;
    boolean announced = false;
    int last = 0;
    for (LogStretches.Part part : parts) {
      List<Start> own = read(part.lines()).facts(Start.class);
      List<Stage> stages = own.stream().flatMap(Stage::of).toList();
      Settings settings = own.isEmpty() ? Settings.EMPTY : own.get(0).settings();
      boolean rival = !Likeness.conflicts(settings, known).isEmpty();
      int line = own.isEmpty() ? 0 : own.get(0).origin().line();
      boolean relaunched = line > 0 && relaunches.part(last, line);
      // A failed request may come at any time, and a traceback's end after an elision.
      boolean goesOn =
          reached == Stage.SIZED
              || own.stream().anyMatch(start -> start.figure(Start.REQUEST_ERRORS).isPresent())
              || (announced
                  && part.lines().stream().noneMatch(one -> one.text().contains(TRACEBACK)));
      boolean nextTask =
          tasks.follow(part.lines(), own) && own.stream().allMatch(PastedLogs::isTimingsAlone);
      boolean reloaded =
          reached == Stage.SERVING
              && !Engines.OLLAMA.equals(known.value(Setting.ENGINE))
              && stages.equals(List.of(Stage.FAILED))
              && own.stream().anyMatch(PastedLogs::failedToLoad);
      // After two starts side by side, nothing says which of them went on.
      if (rival
          || rivalled
          || relaunched
          || reloaded
          || (reached != Stage.NONE
              && !nextTask
              && (stages.isEmpty() ? !goesOn : stages.get(0).compareTo(reached) <= 0))) {
        rivalled =
            rival
                && reached.compareTo(Stage.SERVING) < 0
                && stages.stream().allMatch(Stage.SIZED::equals);
        keep(log);
        reached = Stage.NONE;
        known = Settings.EMPTY;
      }
      // An exception above a fresh start-up, which does not show it again, ended an earlier one.
      if (!begun && !own.isEmpty() && own.get(0).number() > 0 && isLeftBehind(log, lines)) {
        earlier.addAll(log);
        log.clear();
      }
      // What `--version` printed of the GPUs is no beginning of a log that names them itself.
      if (!begun && settings.has(Setting.HARDWARE)) {
        log.clear();
      }
      begun = (begun && !log.isEmpty()) || !own.isEmpty();
      known = known.with(settings);
      last = part.lines().get(part.lines().size() - 1).number();
      announced =
          own.stream()
              .flatMap(start -> Stream.ofNullable(start.failure()))
              .anyMatch(failure -> failure.evidence().contains(TRACEBACK));
      log.addAll(part.lines());
      reached = stages.isEmpty() ? reached : stages.get(stages.size() - 1);
      part.printed().forEach(printed -> taken.set(printed.number()));
    }
    keep(log);
    starts.removeAll(
        starts.stream()
            .filter(
                start -> isQuotation(start) || isExcerpt(start, lines) || isSurvived(start, lines))
            .toList());
    dropRepeatedTimings();
    if (starts.stream().allMatch(start -> start.failure() == null)) {
      readTitle(lines);
    }
    if (starts.isEmpty()) {
      readLoneException(parts, lines, lines);
    } else if (starts.stream().allMatch(start -> start.failure() == null)) {
      readLoneException(List.of(new LogStretches.Part(earlier, true)), earlier, lines);
    }
    if (!starts.isEmpty() && starts.stream().allMatch(start -> start.failure() == null)) {
      Complaint.in(lines.subList(0, Math.min(lines.size(), TITLE_WITHIN)))
          .ifPresent(title -> starts.add(title.against(starts.remove(starts.size() - 1))));
    }
  }

  /** Each log's are numbered by themselves. */
  List<Start> starts() {
    return starts;
  }

  Set<String> formats() {
    return formats;
  }

  /** The numbers of the lines that are no person's text. */
  BitSet taken() {
    return taken;
  }

  /** The first lines of the timings that are shown a second time. */
  BitSet repeated() {
    return repeated;
  }

  /** A report's title is often the error itself, which the log below it stops short of. */
  private void readTitle(List<Line> lines) throws IOException {
    for (Line line : lines.subList(0, Math.min(lines.size(), TITLE_WITHIN))) {
      Matcher title = ERROR_AS_TITLE.matcher(line.text());
      if (title.matches() && LogReaders.isLogLine(title.group("error"))) {
        int before = starts.size();
        keep(new ArrayList<>(List.of(new Line(line.number(), title.group("error")))));
        taken.set(line.number(), starts.size() > before);
      }
    }
  }

  /** With no frames to say whose it is, an exception in a report on an engine is the engine's. */
  private void readLoneException(List<LogStretches.Part> parts, List<Line> among, List<Line> lines)
      throws IOException {
    Optional<Line> lone =
        among.stream()
            .filter(line -> line.text().contains("Error: "))
            .flatMap(
                line ->
                    OF_CODE
                        .matcher(line.text())
                        .results()
                        .limit(1)
                        .map(found -> new Line(line.number(), found.group(1))))
            .findFirst();
    boolean framed =
        parts.stream()
            .flatMap(part -> part.lines().stream())
            .anyMatch(line -> line.text().contains("\", line "));
    if (lone.isPresent() && !framed && namesEngine(lines)) {
      read(List.of(lone.get()), LogReaders.OF_A_SERVER).facts(Start.class).stream()
          .filter(start -> start.failure() != null)
          .forEach(starts::add);
    }
  }

  private static boolean namesEngine(List<Line> lines) {
    return lines.stream().anyMatch(line -> ENGINE.matcher(line.text()).find());
  }

  private void keep(List<Line> log) throws IOException {
    Sink sink = read(log);
    starts.addAll(sink.facts(Start.class));
    sink.formats().stream().filter(format -> format.endsWith("-log")).forEach(formats::add);
    log.clear();
  }

  /** People quote an error in their description, and again under the heading for logs. */
  private boolean isQuotation(Start start) {
    return starts.stream()
        .anyMatch(
            other ->
                quotes(start, other)
                    && !relaunches.part(start.origin().line(), other.origin().line()));
  }

  /** One line by itself, perhaps shortened, that the failure of a fuller log below it has too. */
  private boolean isExcerpt(Start start, List<Line> lines) {
    Failure quoted = start.failure();
    if (quoted == null || !start.settings().isEmpty() || !quoted.origin().equals(start.origin())) {
      return false;
    }
    String opening = StringUtils.left(quoted.evidence(), QUOTED_AT_LEAST);
    return starts.stream()
        .filter(
            other -> other.origin().line() > start.origin().line() && !other.settings().isEmpty())
        .flatMap(other -> Stream.ofNullable(other.failure()))
        .flatMap(
            shown -> lines.stream().skip(shown.origin().line() - 1L).limit(CONSEQUENCES_WITHIN))
        .anyMatch(line -> line.text().contains(opening));
  }

  /** A quoted error that a fuller log has too, whose server came up all the same. */
  private boolean isSurvived(Start start, List<Line> lines) {
    Failure quoted = start.failure();
    return quoted != null
        && isBare(start)
        && start.requests().isEmpty()
        && lines.stream()
            .filter(line -> line.text().contains(quoted.evidence()))
            .anyMatch(line -> starts.stream().anyMatch(other -> servesAfter(other, line.number())));
  }

  private static boolean servesAfter(Start start, int line) {
    return start.failure() == null
        && !isBare(start)
        && start.origin().line() < line
        && start.requests().stream().anyMatch(request -> request.origin().line() > line);
  }

  /** No two answers take the same time to a hundredth of a millisecond. */
  private void dropRepeatedTimings() {
    for (Start start : List.copyOf(starts)) {
      if (isTimingsAlone(start) && start.requests().stream().allMatch(this::isInFullLog)) {
        starts.remove(start);
        start.requests().forEach(request -> repeated.set(request.origin().line()));
      }
    }
  }

  private boolean isInFullLog(Request shown) {
    return starts.stream()
        .filter(start -> !isBare(start))
        .flatMap(start -> start.requests().stream())
        .anyMatch(
            request -> request.e2eMs() == shown.e2eMs() && request.tpotMs() == shown.tpotMs());
  }

  private static boolean isTimingsAlone(Start start) {
    return isBare(start)
        && start.failure() == null
        && !start.requests().isEmpty()
        && start.settings().only(name -> !name.equals(Setting.ENGINE)).isEmpty();
  }

  private static boolean failedToLoad(Start start) {
    Failure failure = start.failure();
    return failure != null && OF_LOADING.stream().anyMatch(failure.evidence()::contains);
  }

  /** Whether the piece holds an exception that no line below it repeats. */
  private static boolean isLeftBehind(List<Line> piece, List<Line> lines) {
    return piece.stream()
        .flatMap(line -> OF_CODE.matcher(line.text()).results())
        .map(found -> StringUtils.left(found.group(1), QUOTED_AT_LEAST))
        .findFirst()
        .filter(
            error ->
                lines.stream()
                    .skip(piece.get(piece.size() - 1).number())
                    .noneMatch(line -> line.text().contains(error)))
        .isPresent();
  }

  /** Of the error alone, or of the whole log with its times. */
  private static boolean quotes(Start start, Start other) {
    Failure quoted = start.failure();
    Failure shown = other.failure();
    if (quoted == null
        || shown == null
        || !shown.evidence().equals(quoted.evidence())
        || Likeness.contradict(other.settings(), start.settings())) {
      return false;
    }
    boolean later = other.origin().line() < start.origin().line();
    return isBare(start)
        ? (later || !isBare(other)) && isDuring(start.first(), other)
        : later && !isBare(other) && start.first() != null && start.first().equals(other.first());
  }

  /** A line without a time may be of any. */
  private static boolean isDuring(@Nullable Moment time, Start start) {
    Moment first = start.first();
    Moment last = start.last();
    return time == null
        || (first != null
            && last != null
            && first.compareTo(time) <= 0
            && time.compareTo(last) <= 0);
  }

  private static boolean isBare(Start start) {
    return start.figures().stream().noneMatch(figure -> figure.definition().isEmpty())
        && start.samples().size() == 0;
  }

  private Sink read(List<Line> lines) throws IOException {
    return read(lines, LogReaders.ALL.get(0));
  }

  private Sink read(List<Line> lines, FormatReader reader) throws IOException {
    StringBuilder text = new StringBuilder();
    int number = 1;
    for (Line line : lines) {
      text.append("\n".repeat(line.number() - number)).append(line.text().replace("**", ""));
      number = line.number();
    }
    Sink sink = new Sink();
    if (!lines.isEmpty()) {
      reader.read(source.excerpt(text + "\n"), options, sink);
    }
    return sink;
  }
}
