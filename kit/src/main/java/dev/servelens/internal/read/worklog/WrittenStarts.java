package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.FigureIndex;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.LostJobs;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The server starts that a worklog tells of: those with a KV size, and those that failed. */
final class WrittenStarts {
  private static final int NEARBY_LINES = 4;
  private static final Pattern OF_ANSWERS =
      Pattern.compile("(?i)(?:avg|mean|gen|output|completion)[_ ]tokens");
  private static final Pattern OF_CACHE = Pattern.compile("(?i)kv|cache|pool|capacity|缓存|容量");

  private final WorklogText page;
  private final List<Draft> drafts = new ArrayList<>();

  /** One start while its accounts are being gathered. */
  private static final class Draft {
    final Statement first;
    final Map<Metric, Figure> figures = new LinkedHashMap<>();
    Origin origin;
    Settings settings;
    @Nullable Statement failure;

    Draft(Statement first, Origin origin, Settings settings) {
      this.first = first;
      this.origin = origin;
      this.settings = settings;
    }

    /** A round number of GiB in running text is a size that was asked for. */
    boolean hasMeasuredCache() {
      Figure memory = figures.get(Metric.KV_CACHE_GIB);
      return figures.containsKey(Metric.KV_CAPACITY_TOKENS)
          || (memory != null && (memory.rounding() < 0.5 || first.form() == Statement.Form.ROW));
    }
  }

  private WrittenStarts(WorklogText page) {
    this.page = page;
  }

  /** Where the author counts the lost jobs, what that section says of failures is about those. */
  static List<Start> of(
      WorklogText page,
      List<Statement> statements,
      List<Written> written,
      Optional<LostJobs> lost,
      int before) {
    WrittenStarts starts = new WrittenStarts(page);
    starts.sizes(written);
    starts.failures(
        statements.stream()
            .filter(
                one ->
                    lost.filter(tally -> isBeside(one.section(), tally.origin().line())).isEmpty())
            .toList());
    List<Draft> kept = new ArrayList<>(starts.drafts);
    kept.removeIf(draft -> draft.failure == null && !draft.hasMeasuredCache());
    kept.sort(
        Comparator.comparingInt((Draft draft) -> draft.origin.line())
            .thenComparingInt(draft -> draft.origin.column()));
    return IntStream.range(0, kept.size())
        .mapToObj(i -> starts.start(kept.get(i), before + i + 1))
        .toList();
  }

  /** In a diary, the entry that holds the line; any other document is about one sweep. */
  private static boolean isBeside(WorklogSection section, int line) {
    WorklogSection entry = section;
    while (entry.parent != null && !Entries.isDated(entry)) {
      entry = entry.parent;
    }
    return entry.origin.line() <= line && line <= entry.lastLine;
  }

  private void sizes(List<Written> written) {
    FigureIndex<Draft> known = new FigureIndex<>(Experiments.REACH);
    for (Written one : written) {
      if (!one.isOfServer()
          || isOfNoStart(one)
          || one.claim().role() != Role.RESULT
          || one.claim().stance() == Claim.Stance.QUOTED) {
        continue;
      }
      Figure figure = one.figure();
      Settings server = one.settings().only(Setting.Part.SERVER);
      Draft draft =
          known.restatedBy(figure).stream()
              .filter(
                  other -> !Likeness.contradict(server, other.settings) && !isOtherRow(other, one))
              .findFirst()
              .or(() -> continued(one, server))
              .orElseGet(() -> open(one.statement(), figure.origin(), server));
      draft.settings = server.toBuilder().putAll(draft.settings).build();
      draft.figures.merge(
          figure.metric(), figure, (old, fresh) -> fresh.rounding() < old.rounding() ? fresh : old);
      known.add(figure, draft);
    }
  }

  /**
   * A table of sizes by context was worked out, and one that counts answers' tokens is a test's.
   */
  private boolean isOfNoStart(Written one) {
    Statement row = one.statement();
    if (row.form() != Statement.Form.ROW) {
      return false;
    }
    if (!one.figure().metric().equals(Metric.KV_CAPACITY_TOKENS)) {
      return one.settings().has(Setting.CONTEXT) && ownSettings(row).isEmpty();
    }
    int top = one.figure().origin().line();
    while (top > 1 && page.written(page.line(top - 1)).contains("|")) {
      top--;
    }
    String header = page.written(page.line(top));
    return OF_ANSWERS.matcher(header).find() && !OF_CACHE.matcher(header).find();
  }

  /** A quoted remark that only mentions a cause, with no word of a failure and no setting. */
  private boolean isAside(Statement statement) {
    return statement.form() == Statement.Form.SENTENCE
        && !statement.parsed().has(Sense.FAILED)
        && ownSettings(statement).isEmpty()
        && page.written(page.line(originOf(statement).line())).startsWith(">");
  }

  private static boolean isOtherRow(Draft draft, Written one) {
    return draft.first.form() == Statement.Form.ROW
        && draft.first.group() == one.statement().group()
        && !draft.first.name().equals(one.statement().name());
  }

  /** The start just above, when this is another of its figures. */
  private Optional<Draft> continued(Written one, Settings server) {
    return last()
        .filter(
            draft ->
                draft.first.group() == one.statement().group()
                    && !isOtherRow(draft, one)
                    && !draft.figures.containsKey(one.figure().metric())
                    && !Likeness.contradict(server, draft.settings));
  }

  private Optional<Draft> last() {
    return drafts.isEmpty() ? Optional.empty() : Optional.of(drafts.get(drafts.size() - 1));
  }

  private Draft open(Statement statement, Origin origin, Settings settings) {
    drafts.add(new Draft(statement, origin, settings));
    return drafts.get(drafts.size() - 1);
  }

  private void failures(List<Statement> statements) {
    Map<Map<String, Object>, Draft> bySettings = new HashMap<>();
    drafts.forEach(draft -> bySettings.putIfAbsent(draft.settings.values(), draft));
    boolean itemised =
        statements.stream().anyMatch(one -> one.tellsOfFailure() && !ownSettings(one).isEmpty());
    for (Statement statement : statements) {
      Settings own = ownSettings(statement);
      // A sentence on several values of a setting sums up the failures that are told one by one.
      if (itemised && own.isEmpty() && !statement.parsed().open().isEmpty()) {
        continue;
      }
      Settings server = statement.scope().toBuilder().putAll(own).build().only(Setting.Part.SERVER);
      Draft same = own.isEmpty() ? justAbove(statement) : bySettings.get(server.values());
      boolean explains =
          same != null
              && same.failure != null
              && statement.parsed().has(Sense.CAUSE)
              && !statement.isUnreal();
      if ((statement.tellsOfFailure() && !isAside(statement)) || explains) {
        Draft draft = same != null ? same : open(statement, originOf(statement), server);
        if (draft.failure == null
            || (!draft.failure.parsed().has(Sense.CAUSE) && statement.parsed().has(Sense.CAUSE))) {
          draft.failure = statement;
        }
        bySettings.putIfAbsent(server.values(), draft);
      }
    }
  }

  private static Settings ownSettings(Statement statement) {
    return statement.parsed().settings().only(Setting.Part.SERVER);
  }

  /** A failure a few lines up whose cause has not been given yet. */
  private @Nullable Draft justAbove(Statement statement) {
    return last()
        .filter(
            draft ->
                draft.failure != null
                    && !draft.failure.parsed().has(Sense.CAUSE)
                    && draft.first.section() == statement.section()
                    && draft.first.form() != Statement.Form.ROW
                    && !draft.failure.parsed().cue(Sense.FAILED).equals("cause"))
        .filter(draft -> originOf(statement).line() - draft.origin.line() <= NEARBY_LINES)
        .orElse(null);
  }

  private Origin originOf(Statement statement) {
    return page.origin(statement.parsed().span().start());
  }

  private Start start(Draft draft, int number) {
    Failure failure = draft.failure == null ? null : failure(draft.failure, number);
    boolean served =
        !draft.figures.isEmpty() || (failure != null && failure.kind() == Failure.Kind.ENGINE_DEAD);
    Start.Outcome outcome =
        failure == null
            ? Start.Outcome.READY
            : served ? Start.Outcome.CRASHED : Start.Outcome.FAILED;
    Settings settings = draft.settings;
    if (draft.first.form() == Statement.Form.ROW
        && draft.first.parsed().settings().only(Setting.Part.SERVER).isEmpty()) {
      settings =
          settings.toBuilder()
              .put(Setting.VARIANT, draft.first.name(), Basis.PROSE, draft.origin)
              .build();
    }
    return new Start(
        draft.origin,
        number,
        outcome,
        null,
        null,
        settings,
        List.copyOf(draft.figures.values()),
        Samples.EMPTY,
        List.of(),
        failure,
        true);
  }

  private Failure failure(Statement statement, int number) {
    Failure.Kind kind =
        Coded.parse(Failure.Kind.class, statement.parsed().cue(Sense.CAUSE))
            .orElse(Failure.Kind.OTHER);
    return new Failure(
        originOf(statement),
        number,
        kind,
        page.quote(statement.parsed().span()),
        Message.of("worklog.advice." + kind.code()));
  }
}
