package dev.servelens.internal.fit;

import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Setting values in sentences. */
public final class Levels {
  private static final int MOST_NAMED = 4;

  private Levels() {}

  /** A value exactly as it was set; on or off for a switch. */
  public static Message label(Object level) {
    if (level instanceof Boolean on) {
      return Message.of(on ? "vocab.on" : "vocab.off");
    }
    if (level instanceof Number number && Double.isInfinite(number.doubleValue())) {
      return Message.of("model.level.unlimited");
    }
    return level.equals(Inputs.UNSET)
        ? Message.of("model.level.unset")
        : Message.verbatim(Values.text(level));
  }

  /** The named settings that the point has, each as in "concurrency 32". */
  public static List<Message> of(Inputs inputs, Collection<String> names) {
    return all(inputs, names.stream().filter(inputs::has).toList());
  }

  /** As {@link #of}, with those that are not set. */
  public static List<Message> all(Inputs inputs, Collection<String> names) {
    return names.stream().map(name -> named(name, inputs.get(name))).toList();
  }

  /** One setting at a level. */
  public static Message named(String setting, Object level) {
    return Message.of("model.term.level")
        .with("setting", Setting.label(setting))
        .with("level", label(level));
  }

  /** The setting's name, and those of the settings that always changed with it. */
  public static Message name(Axis factor) {
    return factor.twins().isEmpty()
        ? Setting.label(factor.name())
        : Message.of("model.with_twins")
            .with("setting", Setting.label(factor.name()))
            .with("twins", some(factor.twins()));
  }

  /** The first few settings' names, and how many more there are. */
  public static Message some(List<String> names) {
    List<Message> labels = names.stream().limit(MOST_NAMED).map(Setting::label).toList();
    return names.size() > MOST_NAMED
        ? Message.of("model.and_more")
            .with("items", labels)
            .with("count", names.size() - MOST_NAMED)
        : Message.list(labels);
  }

  /** A number in the form that settings have: whole where it can be. */
  public static Object number(double value) {
    return Objects.requireNonNull(Values.normalise(value));
  }
}
