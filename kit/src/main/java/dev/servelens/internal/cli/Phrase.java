package dev.servelens.internal.cli;

import dev.servelens.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PropertyResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the command line's own sentences: a key of the bundle that its first word names, and the
 * arguments. A pattern names them in braces; {@code {n:plural:cell:cells}} picks a word.
 */
public record Phrase(String key, Map<String, Object> arguments) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(?<name>\\w+)(?::plural:(?<one>[^:]+):(?<many>[^}]+))?}");

  static Phrase of(String key) {
    return new Phrase(key, Map.of());
  }

  /** An argument is another phrase, or is shown as it is. */
  Phrase with(String name, Object value) {
    Map<String, Object> more = new HashMap<>(arguments);
    more.put(name, value);
    return new Phrase(key, more);
  }

  /** This problem, opened with the file or line that has it. */
  Phrase at(Object place) {
    return of("cli.at").with("place", place).with("problem", this);
  }

  /** The sentence; {@link Language#BOTH} gives English. */
  public String in(Language language) {
    Matcher found = PLACEHOLDER.matcher(pattern(language));
    return found.replaceAll(unused -> Matcher.quoteReplacement(argument(found, language)));
  }

  private String argument(Matcher placeholder, Language language) {
    Object value = Objects.requireNonNull(arguments.get(placeholder.group("name")), key);
    if (placeholder.group("one") != null) {
      return placeholder.group(value.toString().equals("1") ? "one" : "many");
    }
    return value instanceof Phrase phrase ? phrase.in(language) : value.toString();
  }

  private String pattern(Language language) {
    String file =
        "/dev/servelens/messages/%s_%s.properties"
            .formatted(
                key.substring(0, key.indexOf('.')), language == Language.CHINESE ? "zh" : "en");
    try (InputStream in = Objects.requireNonNull(Phrase.class.getResourceAsStream(file))) {
      return new PropertyResourceBundle(in).getString(key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
