package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;

/** Whether two accounts can be of one and the same run. */
public final class SameAccount {
  private static final double LENGTH_SLACK = 0.025;

  private SameAccount() {}

  /** Whether a run is worth listing for this metric: a speed, a latency or a score. */
  public static boolean isHeadline(Figure figure) {
    Metric metric = figure.metric();
    return !figure.stat().equals(Stat.STD)
        && (metric.unit() == Unit.TOKENS_PER_S
            || metric.unit() == Unit.REQUESTS_PER_S
            || metric.unit() == Unit.MS
            || metric.equals(Metric.SCORE)
            || metric.equals(Metric.SCORE_POINTS)
            || (!metric.isCanonical() && metric.scenarioId().isEmpty()));
  }

  /**
   * Whether some setting has a value in both, and not the same one. Names vary too much to count.
   */
  public static boolean conflict(Settings a, Settings b) {
    return a.entries().entrySet().stream()
        .anyMatch(
            entry -> {
              Object other = b.value(entry.getKey());
              return other != null
                  && !Setting.isTextual(entry.getKey())
                  && Setting.partOf(entry.getKey()) != Setting.Part.TRIVIA
                  && differ(entry.getKey(), other, entry.getValue().value());
            });
  }

  /** Whether two values of a setting differ. "8K" may be a length of 8000 or of 8192. */
  public static boolean differ(String setting, Object a, Object b) {
    if (Setting.partOf(setting) == Setting.Part.WORKLOAD
        && a instanceof Number x
        && b instanceof Number y) {
      return Math.abs(x.doubleValue() - y.doubleValue()) > LENGTH_SLACK * x.doubleValue();
    }
    return !a.equals(b);
  }

  /** Whether the first could be the second again, rounded and perhaps without its stat. */
  public static boolean restates(Figure again, Figure original) {
    return Claim.family(again.metric()).equals(Claim.family(original.metric()))
        && (again.stat().isPlain()
            || again.stat().equals(Stat.MAX)
            || again.stat().equals(original.stat()))
        && !original.stat().equals(Stat.STD)
        && again.agreesWith(original);
  }

  /** How many digits were printed, leading zeros aside; 6 for a number in full precision. */
  public static int digits(Figure figure) {
    return figure.rounding() == 0
        ? 6
        : (int)
                Math.floor(
                    Math.log10(
                        Math.max(1, Math.abs(figure.value()) / (2 * figure.rounding())) + 1e-9))
            + 1;
  }
}
