package dev.servelens;

import dev.servelens.internal.read.Reading;
import dev.servelens.internal.study.LoadOptions;
import dev.servelens.internal.study.Studies;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a study with options: {@code Servelens.reader().set("hardware", "H200").read("runs")}. */
public final class StudyReader {
  private final List<String> settings = new ArrayList<>();
  private final List<String> limits = new ArrayList<>();
  private Optional<String> zone = Optional.empty();
  private boolean raw;
  private boolean strict;

  StudyReader() {}

  /** Supplies or overrides a setting for every run and start, as {@code --set} does. */
  public StudyReader set(String name, Object value) {
    settings.add(name + "=" + Values.text(value));
    return this;
  }

  /** Names the zone of times that have none, such as {@code Asia/Shanghai}. The default is UTC. */
  public StudyReader timeZone(String name) {
    zone = Optional.of(name);
    return this;
  }

  /** Raises a bound on input, as {@code --limit} does. */
  public StudyReader limit(String name, long value) {
    limits.add(name + "=" + value);
    return this;
  }

  /** Reads each file by itself: no joining, no de-duplication, nothing taken from path names. */
  public StudyReader raw() {
    raw = true;
    return this;
  }

  /** Makes a damaged or unreadable file an error. */
  public StudyReader strict() {
    strict = true;
    return this;
  }

  /** Reads the paths as one study; see {@link Servelens#read}. */
  public Study read(String... paths) {
    LoadOptions options =
        new LoadOptions(
            List.copyOf(settings),
            raw,
            strict,
            zone,
            List.copyOf(limits),
            Wishes.NONE,
            List.of(),
            Reading.Progress.NONE);
    return new Study(ServelensException.guard(() -> Studies.load(List.of(paths), options)));
  }
}
