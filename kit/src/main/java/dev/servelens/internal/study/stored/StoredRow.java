package dev.servelens.internal.study.stored;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One row of a stored table. A cell that was left out is empty, NaN or null.
 *
 * @param report the stored file, for errors
 * @param rename applied to every path and run id, to keep two stored studies apart
 */
public record StoredRow(Json json, Origin report, UnaryOperator<String> rename) {

  /** The rows of a list in this object. */
  public List<StoredRow> rows(String name) {
    return json.get(name).items().stream().map(this::of).toList();
  }

  public StoredRow get(String name) {
    return of(json.get(name));
  }

  private StoredRow of(Json other) {
    return new StoredRow(other, report, rename);
  }

  public boolean has(String name) {
    return json.get(name).isPresent();
  }

  public String text(String name) {
    return json.get(name).text();
  }

  public List<String> texts(String name) {
    return json.get(name).items().stream().map(Json::text).toList();
  }

  public double number(String name) {
    return text(name).equals("inf") ? Double.POSITIVE_INFINITY : json.get(name).number();
  }

  /** 0 when missing. */
  public int integer(String name) {
    return (int) number(name);
  }

  public boolean flag(String name) {
    return json.get(name).isTrue();
  }

  /** A file's path or a run's id. */
  public String path(String name) {
    return has(name) ? rename.apply(text(name)) : "";
  }

  public List<String> paths(String name) {
    return texts(name).stream().map(rename).toList();
  }

  public @Nullable Moment time(String name) {
    return Moment.parse(text(name)).orElse(null);
  }

  /** From the cells {@code file}, {@code line} and {@code column}. */
  public Origin origin() {
    return new Origin(path("file"), integer("line"), integer("column"));
  }

  public List<Origin> origins(String name) {
    return rows(name).stream().map(StoredRow::origin).toList();
  }

  /** The constant with the cell's code. */
  public <E extends Enum<E>> E constant(Class<E> type, String name) {
    return required(
        Arrays.stream(type.getEnumConstants())
            .filter(each -> each.name().equalsIgnoreCase(text(name)))
            .findFirst(),
        name);
  }

  /** The value, or a refusal that names the cell it should have come from. */
  public <T> T required(Optional<T> value, String name) {
    return value.orElseThrow(
        () ->
            new InputException(
                report.atLine(json.line()), Message.of("stored.bad_cell").with("name", name)));
  }

  /** The cells that are settings. */
  public Settings settings(Basis basis) {
    Settings.Builder settings = Settings.builder();
    json.fields().keySet().stream()
        .filter(Setting::isValid)
        .forEach(name -> settings.put(name, text(name), basis, origin()));
    return settings.build();
  }

  /** The cell's message. It shows as its code and arguments if no bundle knows it any more. */
  public @Nullable Message message(String name) {
    return has(name) ? get(name).asMessage() : null;
  }

  /** The message of a cell that must have one. */
  Message requiredMessage(String name) {
    return required(Optional.ofNullable(message(name)), name);
  }

  public Message asMessage() {
    return json.isObject()
        ? Message.of(Message.STORED).with("message", bareMessage())
        : Message.verbatim(json.text());
  }

  private Message bareMessage() {
    Map<String, Object> arguments = new LinkedHashMap<>();
    json.get("arguments")
        .fields()
        .forEach((name, value) -> arguments.put(name, of(value).argument()));
    return new Message(text("code"), arguments);
  }

  private Object argument() {
    if (json.isArray()) {
      return json.items().stream().map(item -> of(item).argument()).toList();
    } else if (has("code")) {
      return bareMessage();
    } else if (has("unit")) {
      return new Quantity(number("value"), constant(Unit.class, "unit"), origins("origins"));
    } else if (has("settings")) {
      return get("settings").settings(Basis.RESULT);
    } else if (has("time")) {
      return required(Optional.ofNullable(time("time")), "time");
    } else if (has("flag")) {
      return flag("flag");
    } else if (json.isObject()) {
      return origin();
    }
    // A name or a version that looks like a number must not be rounded like one.
    boolean text = json.isQuoted() && Double.isFinite(json.number());
    return json.isNumber() && !text ? Double.valueOf(json.number()) : json.text();
  }
}
