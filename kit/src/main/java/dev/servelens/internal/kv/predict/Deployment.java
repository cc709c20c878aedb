package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Values;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** The settings of a server whose KV capacity is wanted. It is immutable. */
public final class Deployment {
  public static final Deployment NONE = new Deployment(new EnumMap<>(Knob.class));

  private final Map<Knob, Object> values;

  private Deployment(Map<Knob, Object> values) {
    this.values = values;
  }

  /** These settings with one more; a value that the knob cannot take is refused. */
  public Deployment with(Knob knob, Object value) {
    Map<Knob, Object> more = new EnumMap<>(values);
    more.put(knob, knob.checked(value));
    return new Deployment(more);
  }

  /** These settings with the other's laid over them. */
  public Deployment with(Deployment other) {
    Map<Knob, Object> more = new EnumMap<>(values);
    more.putAll(other.values);
    return new Deployment(more);
  }

  public boolean has(Knob knob) {
    return values.containsKey(knob);
  }

  /** What was set, in the knobs' order. */
  public Map<Knob, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  long count(Knob knob, long standard) {
    return values.get(knob) instanceof Number number ? number.longValue() : standard;
  }

  double number(Knob knob, double standard) {
    return values.get(knob) instanceof Number number ? number.doubleValue() : standard;
  }

  double[] numbers(Knob knob) {
    return Stream.of(word(knob, "").split(",")).mapToDouble(Double::parseDouble).toArray();
  }

  String word(Knob knob, String standard) {
    return Values.text(values.getOrDefault(knob, standard));
  }

  boolean isOn(Knob knob) {
    return values.get(knob) instanceof Boolean on && on;
  }
}
