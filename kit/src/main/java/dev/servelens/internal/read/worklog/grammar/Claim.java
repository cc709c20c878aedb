package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashSet;
import java.util.Set;

/**
 * One written figure.
 *
 * @param stated the settings that its own sentence or table row ties to it
 * @param open settings that are mentioned there without one value for it, so that no scope applies
 * @param whole the 160 of {@code 141/160}, or NaN
 */
public record Claim(
    Figure figure, Role role, Settings stated, Set<String> open, Stance stance, double whole) {
  /**
   * The setting for a length of which the text does not say whether it is a prompt's or a limit.
   */
  public static final String CONTEXT = Setting.CONTEXT;

  /** The definition of a delta that is a signed fraction. */
  public static final String RELATIVE = "relative";

  /** The definition of a delta that is a ratio. */
  public static final String RATIO = "ratio";

  /** The definition of a delta in the metric's own unit. */
  public static final String ABSOLUTE = "absolute";

  /** Which run a figure speaks of. */
  public enum Stance {
    /** The one that the text is about. */
    OWN,
    /** The A of "A -> B". */
    BEFORE,
    /** The B of "A vs B". */
    RIVAL,
    /** Another run's or source's. */
    QUOTED
  }

  /** The metric, with one request's speed counted as generation speed: authors seldom say which. */
  public static Metric family(Metric metric) {
    return metric.equals(Metric.USER_OUTPUT_TPS) ? Metric.OUTPUT_TPS : metric;
  }

  /** A result that says nothing of its settings. */
  public static Claim of(Figure figure) {
    return new Claim(figure, Role.RESULT, Settings.EMPTY, Set.of(), Stance.OWN, Double.NaN);
  }

  public boolean isMeasured() {
    return role == Role.RESULT || role == Role.RANGE;
  }

  /** In its table: the cell's own settings stand above those of its row and column. */
  public Claim placed(Settings around, Set<String> unsettled, boolean hearsay) {
    Set<String> all = new HashSet<>(open);
    all.addAll(unsettled);
    return new Claim(
        figure,
        role,
        around.toBuilder().putAll(stated).build(),
        all,
        hearsay ? Stance.QUOTED : stance,
        whole);
  }
}
