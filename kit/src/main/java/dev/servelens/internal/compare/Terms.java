package dev.servelens.internal.compare;

import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * How a comparison is made.
 *
 * @param margin a change within this share of A counts as none
 * @param measures what to compare; empty for everything that both sides state and that can improve
 * @param across load or workload settings that differ on purpose, and so do not prevent pairing
 */
public record Terms(double margin, List<Measure> measures, Set<String> across) {
  public static final Terms DEFAULTS = new Terms(Contrasts.MARGIN, List.of(), Set.of());

  /** Takes a share, or a percentage with its sign. */
  public Terms withMargin(String text) {
    double share = Threshold.number(text, Unit.SHARE);
    if (!(share > 0 && share < 1)) {
      throw new InputException(Message.of("compare.bad_margin").with("text", text));
    }
    return new Terms(share, measures, across);
  }

  /** Takes column names of {@code runs}. */
  public Terms withMeasures(List<String> names, Wishes wishes) {
    return new Terms(
        margin, names.stream().map(name -> comparable(name, wishes)).distinct().toList(), across);
  }

  private static Measure comparable(String name, Wishes wishes) {
    Measure measure = Derived.required(name.strip(), Origin.NONE, wishes);
    if (measure.metric().direction() == Direction.NEITHER) {
      throw new InputException(Message.of("compare.no_direction").with("name", name));
    }
    return measure;
  }

  /** Adds to the settings that differ on purpose. */
  public Terms across(Collection<String> names) {
    Set<String> all = new TreeSet<>(across);
    for (String name : names) {
      if (!Setting.isValid(name)) {
        throw new InputException(
            Message.of("compare.bad_setting")
                .with("name", name)
                .with("nearest", Spelling.nearest(name, Setting.CANONICAL)));
      }
      all.add(name);
    }
    return new Terms(margin, measures, all);
  }
}
