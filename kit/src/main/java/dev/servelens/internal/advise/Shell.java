package dev.servelens.internal.advise;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Builds a command line that a POSIX shell splits into exactly the words given. */
final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]++");

  private final List<String> words = new ArrayList<>();

  /** Adds our own words as they are. */
  Shell raw(String text) {
    words.add(text);
    return this;
  }

  /** Adds one word of the user's. */
  Shell word(Object value) {
    return raw(quoted(Values.text(value)));
  }

  /** Adds the flag and its value, unless that is {@link Inputs#UNSET}. */
  Shell option(String flag, Object value) {
    if (value.equals(Inputs.UNSET)) {
      return this;
    }
    return flag.endsWith("=") ? raw(flag + quoted(Values.text(value))) : word(flag).word(value);
  }

  /** Adds the value, or where it is unknown a variable for the user to set. */
  Shell wordOr(Object value, String variable) {
    return value.equals(Inputs.UNSET) ? raw("\"$" + variable + "\"") : word(value);
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }

  private static String quoted(String text) {
    return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
