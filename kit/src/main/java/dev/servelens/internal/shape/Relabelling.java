package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.gpu.Series;
import dev.servelens.internal.vocabulary.Metric;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces run ids and file names wherever a record holds them. It walks records by their
 * components, so that a new kind of record needs nothing here.
 */
final class Relabelling {
  private final Map<String, String> renamed;
  private final IdentityHashMap<Object, Object> done = new IdentityHashMap<>();

  Relabelling(Map<String, String> renamed) {
    this.renamed = renamed;
  }

  Fact of(Fact fact) {
    return (Fact) changed(fact);
  }

  private Object changed(Object value) {
    if (value instanceof String text) {
      return renamed.getOrDefault(text, text);
    }
    if (value instanceof Number || value instanceof Metric || value instanceof Gauge) {
      return value;
    }
    Object known = done.get(value);
    if (known == null) {
      known = rebuilt(value);
      done.put(value, known);
    }
    return known;
  }

  private Object rebuilt(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(this::changed).toList();
    }
    if (value instanceof Optional<?> maybe) {
      return maybe.map(this::changed);
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> other = new LinkedHashMap<>();
      map.forEach((key, each) -> other.put(changed(key), changed(each)));
      return other.equals(map) ? map : Collections.unmodifiableMap(other);
    }
    if (value instanceof Settings settings) {
      Settings.Builder other = Settings.builder();
      settings
          .entries()
          .forEach(
              (name, entry) ->
                  other.put(
                      name,
                      new Settings.Entry(
                          entry.value(),
                          entry.basis(),
                          (Origin) changed(entry.origin()),
                          entry.reason())));
      return other.build();
    }
    if (value instanceof Series series) {
      return Series.of(
          series.device(),
          IntStream.range(0, series.size())
              .mapToObj(i -> (GpuReading) changed(series.reading(i)))
              .toList());
    }
    return value instanceof Record ? rebuiltRecord(value) : value;
  }

  private Object rebuiltRecord(Object record) {
    RecordComponent[] components = record.getClass().getRecordComponents();
    try {
      List<@Nullable Object> parts = new ArrayList<>();
      for (RecordComponent component : components) {
        component.getAccessor().setAccessible(true);
        Object part = component.getAccessor().invoke(record);
        parts.add(part == null ? null : changed(part));
      }
      Constructor<?> make =
          record
              .getClass()
              .getDeclaredConstructor(
                  Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      make.setAccessible(true);
      return make.newInstance(parts.toArray());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot rebuild " + record.getClass(), e);
    }
  }
}
