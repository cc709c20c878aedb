package dev.servelens.internal.render;

import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cells as scripts read them: codes rather than labels, and numbers at full precision. */
public final class PlainCells {
  private static final String BETWEEN_ITEMS = "; ";

  private PlainCells() {}

  /**
   * A value of {@link Rows#value} as a {@link Number}, {@link Boolean} or {@link String}. An
   * unlimited number is the string {@code inf}, and a list's items are parted by semicolons.
   */
  public static @Nullable Object plain(@Nullable Object value, Words words) {
    if (value == null || value instanceof String || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Number number) {
      return Double.isFinite(number.doubleValue()) ? Values.normalise(number) : Values.text(number);
    }
    if (value instanceof Coded coded) {
      return coded.code();
    }
    if (value instanceof Message message) {
      return words.text(message);
    }
    if (value instanceof Quantity quantity) {
      return plain(quantity.value(), words);
    }
    if (value instanceof List<?> items) {
      return items.stream()
          .map(item -> text(item, words))
          .collect(Collectors.joining(BETWEEN_ITEMS));
    }
    return value.toString();
  }

  /** As {@link #plain}, as text; empty when missing. */
  public static String text(@Nullable Object value, Words words) {
    Object plain = plain(value, words);
    return plain == null ? "" : Values.text(plain);
  }
}
