package dev.servelens.internal.progress;

import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.study.stored.StoredUpdate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The wishes that pass from one update to the next, or to its own amendment. */
final class Carried {
  private static final String TARGETS = "targets";
  private static final String TRACK = "track";
  private static final String BASELINE = "baseline";

  private Carried() {}

  /** Lanes hold until others are pinned. An empty pin only takes an earlier one back. */
  static Wishes onward(Wishes wishes, List<StoredUpdate> history) {
    Pins pins = wishes.pins();
    if (!history.isEmpty() && pins.of(Pins.Kind.LANES).isEmpty()) {
      pins = with(pins, history.get(history.size() - 1), Pins.Kind.LANES);
    }
    return wishes.withPins(
        new Pins(pins.all().stream().filter(pin -> !pin.value().text().isBlank()).toList()));
  }

  /** With the flags that an update was made with, wherever none is given now. */
  static Wishes amending(Wishes wishes, StoredUpdate update) {
    List<String> keys = new ArrayList<>(update.typed());
    keys.removeAll(typed(wishes));
    Pins pins = wishes.pins();
    for (Pins.Kind kind : Pins.Kind.values()) {
      pins = keys.contains(kind.key()) ? with(pins, update, kind) : pins;
    }
    Wishes old = update.wishes();
    Function<List<Stated>, List<String>> texts = all -> all.stream().map(Stated::text).toList();
    Wishes carried =
        wishes
            .withPins(pins)
            .withTargets(texts.apply(keys.contains(TARGETS) ? old.targets() : List.of()))
            .withTrack(texts.apply(keys.contains(TRACK) ? old.track() : List.of()))
            .withBaseline(
                old.baseline()
                    .filter(any -> keys.contains(BASELINE))
                    .map(Stated::text)
                    .orElse(null));
    return wishes.margin().isEmpty() && old.margin().isPresent()
        ? carried.withMargin(old.margin().getAsDouble())
        : carried;
  }

  /** The keys of the wishes that no study file holds. */
  static List<String> typed(Wishes wishes) {
    Map<String, List<Stated>> all = new LinkedHashMap<>();
    all.put(TARGETS, wishes.targets());
    all.put(TRACK, wishes.track());
    all.put(BASELINE, wishes.baseline().stream().toList());
    for (Pins.Kind kind : Pins.Kind.values()) {
      all.put(kind.key(), wishes.pins().of(kind).stream().map(Pins.Pin::value).toList());
    }
    all.values().removeIf(stated -> stated.stream().allMatch(each -> each.origin().isKnown()));
    return List.copyOf(all.keySet());
  }

  private static Pins with(Pins pins, StoredUpdate update, Pins.Kind kind) {
    return new Pins(
        Stream.concat(
                pins.all().stream().filter(pin -> pin.kind() != kind),
                update.wishes().pins().of(kind).stream()
                    .map(pin -> new Pins.Pin(kind, pin.name(), Stated.typed(pin.value().text()))))
            .toList());
  }
}
