package dev.servelens.internal.study;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether two records are the same run. */
final class Likeness {
  private static final int LEAST_AGREEING = 3;

  /** True repeats share these, so their agreement proves nothing. */
  private static final Set<Metric> FIXED_BY_WORKLOAD =
      Set.of(
          Metric.COMPLETED_REQUESTS,
          Metric.FAILED_REQUESTS,
          Metric.INPUT_TOKENS,
          Metric.OUTPUT_TOKENS,
          Metric.CACHED_TOKENS,
          Metric.SUCCESS_RATE,
          Metric.KV_CAPACITY_TOKENS,
          Metric.KV_CACHE_GIB,
          Metric.WEIGHTS_GIB,
          Metric.SCORE_MAX_POINTS);

  private final Statements statements;
  private final Map<String, Map<String, Object>> servers = new HashMap<>();

  Likeness(List<Start> starts, Statements statements) {
    this.statements = statements;
    for (Start start : starts) {
      if (!start.written()) {
        servers.put(start.key(), start.settings().only(Setting.Part.SERVER).values());
      }
    }
  }

  static boolean isTelling(Figure figure) {
    return figure.metric().isCanonical()
        && figure.value() != 0
        && !FIXED_BY_WORKLOAD.contains(figure.metric());
  }

  /** Whether the other, from another file and no more direct than the original, is a copy of it. */
  boolean isCopy(Run original, Run other) {
    return !original.origin().file().equals(other.origin().file())
        && figuresAgree(original, other)
        && timesAgree(original, other)
        && labelsAgree(original, other);
  }

  /** A tool's own output must agree throughout; in a table typed by hand one in five may slip. */
  private static boolean figuresAgree(Run original, Run other) {
    int agreeing = 0;
    int differing = 0;
    boolean same = original.figures().size() == other.figures().size();
    for (Figure figure : other.figures()) {
      Figure counterpart = original.figure(figure.measure()).orElse(null);
      boolean agrees = counterpart != null && counterpart.agreesWith(figure);
      same &= agrees;
      if (counterpart != null && isTelling(figure)) {
        agreeing += agrees ? 1 : 0;
        differing += agrees || figure.derived() || counterpart.derived() ? 0 : 1;
      }
      if (differing > 0 && other.kind() == Run.Kind.RESULT) {
        return false;
      }
    }
    // A failed run has nothing telling: it is the same only with the same counts and time.
    boolean duplicate = same && other.time().isPresent() && other.time().equals(original.time());
    return duplicate || (agreeing >= LEAST_AGREEING && differing * 4 <= agreeing);
  }

  /** A tool stamps its console text and its JSON at different moments; one form has one time. */
  private static boolean timesAgree(Run a, Run b) {
    return a.kind() != b.kind()
        || isRounded(a) != isRounded(b)
        || a.time().isEmpty()
        || b.time().isEmpty()
        || a.time().equals(b.time());
  }

  private static boolean isRounded(Run run) {
    return run.figures().stream()
        .anyMatch(
            figure -> isTelling(figure) && figure.rounding() > 1e-4 && figure.value() % 1 != 0);
  }

  private boolean labelsAgree(Run a, Run b) {
    Map<String, Object> first = serverOf(a);
    Map<String, Object> second = serverOf(b);
    List<String> x = statements.places().name(a.label()).words();
    List<String> y = statements.places().name(b.label()).words();
    return (first == null || second == null || first.equals(second))
        && (x.containsAll(y) || y.containsAll(x))
        && SettingAgreement.conflicts(labels(a), labels(b)).isEmpty();
  }

  private @Nullable Map<String, Object> serverOf(Run run) {
    Run.Link link = run.link();
    return link == null ? null : servers.get(link.key());
  }

  /** Prose may be wrong about the server; that is a finding, and makes no second run. */
  private Settings labels(Run run) {
    if (run.kind() == Run.Kind.PROSE) {
      return run.settings().only(name -> Setting.partOf(name) == Setting.Part.LOAD);
    }
    return statements
        .spelt(run)
        .with(run.settings())
        .only(name -> Setting.isCanonical(name) && Setting.partOf(name) != Setting.Part.TRIVIA);
  }
}
