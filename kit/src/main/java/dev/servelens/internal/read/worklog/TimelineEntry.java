package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Tone;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One experiment or dated entry of a worklog. All text is the author's own, credentials masked.
 *
 * @param origin its heading; the entry runs from there to {@code lastLine}
 * @param date from its heading, else the nearest one stated above it
 * @param settings the settings that the entry itself states
 * @param outcome null where the text gives no verdict
 * @param verdict the sentence that the outcome was read from, or empty
 * @param failures the failed starts that it tells of, each with its kind and evidence
 */
public record TimelineEntry(
    Origin origin,
    int lastLine,
    @Nullable LocalDate date,
    String title,
    Settings settings,
    @Nullable Outcome outcome,
    String verdict,
    List<Failure> failures,
    List<String> findings,
    List<String> tried,
    List<String> nextSteps)
    implements Fact {

  /** What became of an experiment. */
  public enum Outcome implements Coded {
    KEPT,
    DROPPED,
    FAILED,
    NO_DIFFERENCE,
    NOT_RUN;

    @Override
    public String labelPrefix() {
      return "timeline.outcome";
    }

    @Override
    public Tone tone() {
      return switch (this) {
        case KEPT -> Tone.GOOD;
        case DROPPED -> Tone.WARN;
        case FAILED -> Tone.BAD;
        case NO_DIFFERENCE, NOT_RUN -> Tone.NEUTRAL;
      };
    }
  }

  public TimelineEntry {
    failures = List.copyOf(failures);
    findings = List.copyOf(findings);
    tried = List.copyOf(tried);
    nextSteps = List.copyOf(nextSteps);
  }

  /** Whether a place in a file lies within this entry. */
  public boolean covers(Origin place) {
    return place.file().equals(origin.file())
        && place.line() >= origin.line()
        && place.line() <= lastLine;
  }
}
