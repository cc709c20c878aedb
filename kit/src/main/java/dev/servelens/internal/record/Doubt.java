package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Tone;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A doubt or warning. One finding covers all the runs that share it.
 *
 * @param code stable, in snake case
 * @param message what was seen, with the evidence in numbers
 * @param advice what to do about it
 * @param runs the ids of the runs it concerns
 * @param spoils the metrics that it makes untrustworthy in those runs; fits leave these out
 */
public record Doubt(
    String code,
    Severity severity,
    Message message,
    @Nullable Message advice,
    List<String> runs,
    List<Origin> origins,
    Set<Metric> spoils)
    implements Fact {
  /** The code for something that a user's call named and the study does not have. */
  public static final String IDLE_REQUEST = "idle_request";

  /** The code for a time or a rate of zero or less. */
  public static final String IMPOSSIBLE = "impossible_figure";

  /** The code for a result that its own tool calls invalid. */
  public static final String INVALID = "invalid_result";

  /** How much a finding should worry the reader, the worst first. */
  public enum Severity implements Coded {
    /** Figures are wrong or unusable. */
    ERROR,
    /** Figures may mislead. */
    WARNING,
    INFO;

    @Override
    public String labelPrefix() {
      return "vocab.severity";
    }

    @Override
    public Tone tone() {
      return this == ERROR ? Tone.BAD : this == WARNING ? Tone.WARN : Tone.NEUTRAL;
    }
  }

  public Doubt {
    runs = List.copyOf(runs);
    origins = List.copyOf(origins);
    spoils = Collections.unmodifiableSet(new TreeSet<>(spoils));
  }

  public static Doubt of(String code, Severity severity, Message message) {
    return new Doubt(code, severity, message, null, List.of(), List.of(), Set.of());
  }

  /** Whether it says that figures cannot be true, by themselves or by their arithmetic. */
  public boolean isImpossibility() {
    return code.equals(IMPOSSIBLE) || code.endsWith("_identity");
  }

  public Doubt advising(Message what) {
    return new Doubt(code, severity, message, what, runs, origins, spoils);
  }

  public Doubt at(List<Origin> places) {
    return new Doubt(code, severity, message, advice, runs, places, spoils);
  }

  public Doubt at(Origin place) {
    return at(List.of(place));
  }

  /** Names the runs, and takes their origins unless others were given. */
  public Doubt about(Collection<BenchRun> concerned) {
    List<Origin> places =
        origins.isEmpty() ? concerned.stream().map(BenchRun::origin).toList() : origins;
    return new Doubt(
        code,
        severity,
        message,
        advice,
        concerned.stream().map(BenchRun::id).toList(),
        places,
        spoils);
  }

  public Doubt aboutIds(List<String> ids) {
    return new Doubt(code, severity, message, advice, ids, origins, spoils);
  }

  public Doubt spoiling(Set<Metric> metrics) {
    return new Doubt(code, severity, message, advice, runs, origins, metrics);
  }

  @Override
  public Origin origin() {
    return origins.isEmpty() ? Origin.NONE : origins.get(0);
  }
}
