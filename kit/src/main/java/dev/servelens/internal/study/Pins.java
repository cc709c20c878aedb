package dev.servelens.internal.study;

import dev.servelens.internal.record.Stated;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What the author has decided or wants said. Nothing that servelens works out replaces it. */
public record Pins(List<Pin> all) {
  public static final Pins NONE = new Pins(List.of());

  /** The name of a pin that is the Chinese of the one before it. */
  public static final String CHINESE = "zh";

  /** What can be pinned, by its key in the study file. */
  public enum Kind {
    QUESTION,
    HEADLINE,
    DECISION,
    NOTES,
    /** The configuration that serves today. */
    PRODUCTION,
    /** The configuration that the author has decided on. */
    CHOOSE,
    /** Named after a selection of configurations, with their baseline as its value. */
    LANES,
    /** A candidate that is yet to be run. */
    PLANNED;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean isText() {
      return compareTo(NOTES) <= 0;
    }

    boolean isSingle() {
      return this != NOTES && this != LANES && this != PLANNED;
    }
  }

  /** One statement of the author's. */
  public record Pin(Kind kind, String name, Stated value) {}

  public Pins {
    all = List.copyOf(all);
  }

  /** With one more, which replaces an earlier one of a kind that there is only one of. */
  public Pins with(Kind kind, String name, Stated value) {
    boolean replaces = kind.isSingle() && name.isEmpty();
    Stated masked = new Stated(Secrets.mask(value.text()), value.origin());
    return new Pins(
        Stream.concat(
                all.stream().filter(pin -> !replaces || pin.kind != kind),
                Stream.of(new Pin(kind, name, masked)))
            .toList());
  }

  /** These, and the other's of each kind that these lack. */
  Pins over(Pins other) {
    return new Pins(
        Stream.concat(all.stream(), other.all.stream().filter(pin -> of(pin.kind).isEmpty()))
            .toList());
  }

  /** With a configuration under its new name. */
  public Pins renaming(String from, String to) {
    return new Pins(all.stream()
        .map(pin -> !pin.kind.isText() && pin.value.text().equals(from) ? new Pin(pin.kind, pin.name, new Stated(to, pin.value.origin())) : pin)
        .toList());
  }

  public List<Pin> of(Kind kind) {
    return all.stream().filter(pin -> pin.kind == kind).toList();
  }

  public Optional<Stated> value(Kind kind) {
    return of(kind).stream().findFirst().map(Pin::value);
  }

  /** The author's words, each with its Chinese where that was given. */
  public List<Message> texts(Kind kind) {
    List<Message> texts = new ArrayList<>();
    String last = "";
    for (Pin pin : of(kind)) {
      if (pin.name.equals(CHINESE) && !texts.isEmpty()) {
        texts.set(texts.size() - 1, Message.bilingual(last, pin.value.text()));
      } else {
        last = pin.value.text();
        texts.add(Message.verbatim(last));
      }
    }
    return texts;
  }
}
