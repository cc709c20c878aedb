package dev.servelens.internal.read;

import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One JSON value, with its line and its digits as printed.
 *
 * <p>Navigation never fails: what is not there is {@link #MISSING}, whose number is NaN and whose
 * text is empty. Keys are found in any letter case.
 */
public final class Json {
  public static final Json MISSING = new Json(0, null, "", true);

  private final int line;
  // A Map, List, double[], Double, Boolean or String; null for null.
  private final @Nullable Object content;
  private final String text;
  private final boolean whole;

  private Json(int line, @Nullable Object content, String text, boolean whole) {
    this.line = line;
    this.content = content;
    this.text = text;
    this.whole = whole;
  }

  private record Members(Map<String, Json> byKey, Map<String, Json> byLowerCaseKey) {}

  private record Elements(List<Json> items) {}

  /**
   * Streams a file's whole objects: one, many appended, one a line, or the elements of a top-level
   * array. Text around them is passed over, and a damaged one is reported to the sink.
   */
  public static void forEach(Source source, Sink sink, Consumer<Json> action) throws IOException {
    JsonRecords.read(
        source,
        sink,
        Unwanted.NOTHING,
        record -> {
          if (record.isWhole()) {
            action.accept(record);
          }
          return true;
        });
  }

  /** The objects of {@link #forEach}. */
  public static List<Json> read(Source source, Sink sink) throws IOException {
    List<Json> records = new ArrayList<>();
    forEach(source, sink, records::add);
    return records;
  }

  /** The value that a text begins with; empty unless it is whole. */
  public static Optional<Json> parse(String text) {
    return Optional.of(TreeReader.parse(text)).filter(value -> value.isPresent() && value.whole);
  }

  /** An object that takes over the map. */
  public static Json object(int line, Map<String, Json> fields) {
    return object(line, fields, true);
  }

  static Json object(int line, Map<String, Json> fields, boolean whole) {
    Map<String, Json> folded = new HashMap<>();
    for (Map.Entry<String, Json> field : fields.entrySet()) {
      String lower = field.getKey().toLowerCase(Locale.ROOT);
      if (!lower.equals(field.getKey())) {
        folded.putIfAbsent(lower, field.getValue());
      }
    }
    return new Json(line, new Members(Collections.unmodifiableMap(fields), folded), "", whole);
  }

  public static Json array(int line, List<Json> items) {
    return array(line, items, true);
  }

  static Json array(int line, List<Json> items, boolean whole) {
    return new Json(line, new Elements(Collections.unmodifiableList(items)), "", whole);
  }

  /** A long array of numbers, held without their digits and lines. */
  static Json packed(int line, double[] numbers) {
    return new Json(line, numbers, "", true);
  }

  static Json bool(int line, boolean value) {
    return new Json(line, value, Boolean.toString(value), true);
  }

  public static Json string(int line, String value) {
    return new Json(line, value, value, true);
  }

  /**
   * A number.
   *
   * @param printed its digits as written, with a decimal point and no grouping
   */
  public static Json number(int line, double value, String printed) {
    return new Json(line, value, printed, true);
  }

  /** 1-based. */
  public int line() {
    return line;
  }

  /** False for an object or array that breaks off; it holds what came before the break. */
  public boolean isWhole() {
    return whole;
  }

  /** False for null and for what is missing. */
  public boolean isPresent() {
    return content != null;
  }

  public boolean isObject() {
    return content instanceof Members;
  }

  public boolean isArray() {
    return content instanceof Elements || content instanceof double[];
  }

  public boolean isScalar() {
    return isPresent() && !isObject() && !isArray();
  }

  /** Whether {@link #number} gives a number, infinite ones included. */
  public boolean isNumber() {
    return !Double.isNaN(number());
  }

  /** Whether it is written as text, whatever that spells. */
  public boolean isQuoted() {
    return content instanceof String;
  }

  /** Whether this is true, 1, or the text of either. */
  public boolean isTrue() {
    return text.equalsIgnoreCase("true") || number() == 1;
  }

  /** Whether the object has all these keys, be their values null. */
  public boolean has(String... keys) {
    for (String key : keys) {
      if (find(key) == null) {
        return false;
      }
    }
    return true;
  }

  public Json get(String key) {
    Json found = find(key);
    return found == null ? MISSING : found;
  }

  /** The value under a path of keys. */
  public Json at(String... path) {
    Json value = this;
    for (String key : path) {
      value = value.get(key);
    }
    return value;
  }

  /** The value of the first of these keys that has one. */
  public Json first(String... keys) {
    for (String key : keys) {
      Json value = get(key);
      if (value.isPresent()) {
        return value;
      }
    }
    return MISSING;
  }

  /** This value if it is present, else the other. */
  public Json or(Json other) {
    return isPresent() ? this : other;
  }

  /** An object's fields in the order written; empty for anything else. */
  public Map<String, Json> fields() {
    return content instanceof Members members ? members.byKey() : Map.of();
  }

  /** An array's whole elements; empty for anything else. */
  public List<Json> items() {
    if (content instanceof double[] numbers) {
      return Arrays.stream(numbers).mapToObj(n -> number(line, n, Values.text(n))).toList();
    }
    return content instanceof Elements elements ? elements.items() : List.of();
  }

  public Json item(int index) {
    if (content instanceof double[] numbers) {
      return index < numbers.length
          ? number(line, numbers[index], Values.text(numbers[index]))
          : MISSING;
    }
    List<Json> items = items();
    return index < items.size() ? items.get(index) : MISSING;
  }

  /** An array's elements as numbers, NaN for those that are none. */
  public double[] numbers() {
    return content instanceof double[] numbers
        ? numbers.clone()
        : items().stream().mapToDouble(Json::number).toArray();
  }

  /** The number, also one written as a string such as {@code "inf"}; otherwise NaN. */
  public double number() {
    Object value = content instanceof String string ? Values.normalise(string) : content;
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** A string's content, or a number or boolean as printed; otherwise empty. It is not masked. */
  public String text() {
    return text;
  }

  private @Nullable Json find(String key) {
    if (!(content instanceof Members members)) {
      return null;
    }
    Json exact = members.byKey().get(key);
    if (exact != null) {
      return exact;
    }
    String lower = key.toLowerCase(Locale.ROOT);
    return members.byKey().getOrDefault(lower, members.byLowerCaseKey().get(lower));
  }
}
