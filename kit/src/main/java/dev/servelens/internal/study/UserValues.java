package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.source.Limits;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Checks the values that a user can give both in the study file and on the command line. */
public final class UserValues {
  private static final Set<String> SWITCHES =
      Set.of(Setting.CHUNKED_PREFILL, Setting.PREFIX_CACHING);

  private UserValues() {}

  public static ZoneId zone(Stated name) {
    try {
      return ZoneId.of(name.text());
    } catch (DateTimeException unknown) {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(name.text()::equalsIgnoreCase)
          .findFirst()
          .map(ZoneId::of)
          .orElseThrow(
              () ->
                  new InputException(
                      name.origin(), Message.of("study.zone").with("zone", name.text())));
    }
  }

  /** A regular expression that the user wrote. */
  public static Pattern pattern(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new InputException(
          Message.of("shape.regex").with("text", regex).with("problem", e.getDescription()));
    }
  }

  public static Limits raised(Limits limits, String name, Stated value) {
    List<String> names = Arrays.stream(Limits.Limit.values()).map(Limits.Limit::key).toList();
    if (!names.contains(name)) {
      throw new InputException(
          value.origin(),
          Message.of("study.unknown_key")
              .with("key", name)
              .with("nearest", Spelling.nearest(name, names))
              .with("keys", names));
    }
    if (Values.normalise(value.text().replace("_", "")) instanceof Long bound && bound > 0) {
      return limits.with(Limits.Limit.valueOf(name.toUpperCase(Locale.ROOT)), bound);
    }
    throw new InputException(
        value.origin(),
        Message.of("join.not_positive").with("name", name).with("value", value.text()));
  }

  /** The setting that a name means: its own, or an engine's flag for it. */
  public static String settingName(String typed, Origin origin) {
    String name = typed.strip().toLowerCase(Locale.ROOT).replace('-', '_');
    if (Setting.isValid(name)) {
      return name;
    }
    return Vocabulary.flag(name)
        .filter(setting -> isNoSwitch(setting) || name.startsWith("enable_"))
        .orElseThrow(
            () ->
                new InputException(
                    origin,
                    Message.of("study.unknown_setting")
                        .with("name", typed)
                        .with("nearest", Spelling.nearest(name, Setting.CANONICAL))));
  }

  /** A flag such as disable_radix_cache would turn the meaning of a switch round. */
  static boolean isNoSwitch(String setting) {
    return !SWITCHES.contains(setting);
  }

  /** Sets a setting, and refuses a value of the wrong type. */
  public static void put(Settings.Builder into, String typedName, Stated value, Basis basis) {
    String name = settingName(typedName, value.origin());
    into.put(name, required(name, value), basis, value.origin());
  }

  /** As {@link #typed}, but a value of another type is refused. */
  public static Object required(String name, Stated value) {
    return typed(name, value.text())
        .orElseThrow(
            () ->
                new InputException(
                    value.origin(),
                    Message.of(SWITCHES.contains(name) ? "study.not_switch" : "study.not_number")
                        .with("name", name)
                        .with("value", value.text())));
  }

  /** The value in the setting's type, if it has one of that type. */
  static Optional<Object> typed(String name, String text) {
    if (SWITCHES.contains(name)) {
      return Optional.of(
              text.equals("1") || text.equals("0")
                  ? (Object) text.equals("1")
                  : Vocabulary.state(text))
          .filter(Boolean.class::isInstance);
    }
    if (!Setting.isCanonical(name) || Setting.isTextual(name)) {
      return Optional.of(text);
    }
    Object value =
        Values.normalise(text) instanceof Number plain ? plain : Vocabulary.value(name, text);
    return Optional.of(value)
        .filter(known -> known instanceof Number number && number.doubleValue() >= 0);
  }
}
