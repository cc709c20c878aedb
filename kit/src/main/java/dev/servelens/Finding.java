package dev.servelens;

import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Origin;
import java.util.List;
import java.util.Optional;

/** A doubt or warning: one row of {@link Study#findings}. */
public final class Finding {
  private final Doubt doubt;

  Finding(Doubt doubt) {
    this.doubt = doubt;
  }

  /** Its kind, such as {@code failed_requests}, which stays the same from version to version. */
  public String code() {
    return doubt.code();
  }

  /** How grave it is. */
  public Severity severity() {
    return Severity.valueOf(doubt.severity().name());
  }

  /** What was seen; {@link Language#BOTH} gives English. */
  public String message(Language language) {
    return language.say(doubt.message());
  }

  /** What to do about it, if anything can be said. */
  public Optional<String> advice(Language language) {
    return Optional.ofNullable(doubt.advice()).map(language::say);
  }

  /** The ids of the runs that it concerns. */
  public List<String> runs() {
    return doubt.runs();
  }

  /** The files and lines that show it. */
  public List<String> origins() {
    return doubt.origins().stream().map(Origin::toString).toList();
  }

  @Override
  public String toString() {
    return code() + ": " + message(Language.ENGLISH);
  }
}
