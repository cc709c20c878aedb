package dev.servelens.internal.vocabulary;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A sentence in no language: a bundle key and named, typed arguments.
 *
 * <p>The key's first word names the bundle: {@code log.advice.oom} is in {@code
 * messages/log_en.properties} and {@code log_zh.properties}. An argument is a {@link String} (the
 * user's own text, never translated), {@link Number}, {@link Boolean}, {@link Message}, {@link
 * Coded}, {@link Metric}, {@link Measure}, {@code Quantity}, {@code Settings}, {@code Origin},
 * {@code Moment}, or a {@link List} of these.
 */
public record Message(String key, Map<String, Object> arguments) {
  /**
   * The key of a wrapper round a stored {@code message}, which an earlier version may have made.
   */
  public static final String STORED = "vocab.stored";

  public Message {
    arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
  }

  public static Message of(String key) {
    return new Message(key, Map.of());
  }

  /** The user's own words, shown as they are in every language. */
  public static Message verbatim(String text) {
    return of("vocab.verbatim").with("text", text);
  }

  /** The user's own words in each language. */
  public static Message bilingual(String english, String chinese) {
    return of("vocab.bilingual").with("en", english).with("zh", chinese);
  }

  /** Sentences one after another, spaced as the language wants. */
  public static Message sentences(List<?> sentences) {
    return of("report.sentences").with("sentences", sentences);
  }

  /** Items with the language's commas between them. */
  public static Message list(List<?> items) {
    return of("judge.list").with("items", items);
  }

  public Message with(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(arguments);
    more.put(name, value instanceof Collection<?> items ? List.copyOf(items) : value);
    return new Message(key, more);
  }
}
