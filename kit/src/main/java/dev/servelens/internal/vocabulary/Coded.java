package dev.servelens.internal.vocabulary;

import java.util.Locale;
import java.util.Optional;

/** A value from a closed set: scripts see its code, people its translated label. */
public interface Coded {
  /** The constant's name; every enum has this method already. */
  String name();

  /** The start of the label's message key, which ends in a dot and the code. */
  String labelPrefix();

  default String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  default Message label() {
    return Message.of(labelPrefix() + "." + code());
  }

  default Tone tone() {
    return Tone.NEUTRAL;
  }

  /** The constant with this code, in any letter case. */
  static <E extends Enum<E> & Coded> Optional<E> parse(Class<E> type, String code) {
    for (E constant : type.getEnumConstants()) {
      if (constant.code().equalsIgnoreCase(code)) {
        return Optional.of(constant);
      }
    }
    return Optional.empty();
  }
}
