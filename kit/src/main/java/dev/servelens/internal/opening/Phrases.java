package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Lineup;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Rivalry;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The parts that the opening's sentences share. */
public final class Phrases {
  public static final Message NOTHING = Message.verbatim("");

  /** From here a time is easier to read in seconds. */
  private static final double LONG_MS = 10_000;

  /** From here a gain is easier to read as a multiple. */
  private static final double MULTIPLE = 1.95;

  private static final int MOST_CONDITIONS = 3;
  private static final int LONGEST_VALUE = 32;

  private static final Set<String> LENGTHS =
      Set.of(
          Setting.INPUT_LEN,
          Setting.OUTPUT_LEN,
          "arg.prompt_tokens",
          "arg.prompt_and_answer_tokens");

  private final List<Settings> workloads;
  private final boolean manyLoads;
  private final boolean manyConfigs;
  private final boolean repeated;

  public Phrases(List<Cell> points) {
    this.workloads =
        Performance.grouped(points, cell -> cell.workload().values()).stream()
            .map(alike -> alike.get(0).workload())
            .toList();
    this.manyLoads =
        points.stream()
                .filter(cell -> !cell.load().isEmpty())
                .map(cell -> Performance.shownLoad(cell.settings()).values())
                .distinct()
                .count()
            > 1;
    this.manyConfigs = points.stream().map(Cell::config).distinct().count() > 1;
    this.repeated = points.stream().anyMatch(cell -> cell.repeats().size() > 1);
  }

  /** A figure with its unit. */
  public static Quantity figure(Cell cell, Gauge gauge) {
    return readable(Gauges.value(cell, gauge));
  }

  /** A long time in seconds. */
  public static Quantity readable(Quantity value) {
    return value.unit() == Unit.MS && value.value() >= LONG_MS
        ? new Quantity(value.value() / 1000, Unit.SECONDS, value.origins())
        : value;
  }

  /** A figure after another of its kind; only a time, whose unit may differ, says it again. */
  static Quantity further(Cell cell, Gauge gauge) {
    Quantity value = figure(cell, gauge);
    return Gauges.isLatency(gauge)
        ? value
        : new Quantity(value.value(), Unit.NONE, value.origins());
  }

  /** A tool that times the phases apart measures prefill and decode. */
  public static Message name(Gauge gauge, Cell cell) {
    Metric metric = gauge.measure().metric();
    boolean phase =
        metric.equals(Metric.INPUT_TPS)
            || (metric.equals(Metric.OUTPUT_TPS) && Derived.isPhaseOnly(cell.repeats().get(0)));
    return phase && Gauges.speeds(List.of(cell)).contains(Gauges.PREFILL)
        ? Message.of("opening.phase." + metric.name())
        : gauge.label();
  }

  /** As in "+36%" or "3.4×". */
  public static Quantity change(double change) {
    return 1 + change >= MULTIPLE
        ? Quantity.of(1 + change, Unit.TIMES)
        : Quantity.of(change, Unit.CHANGE);
  }

  /** The change, with its interval or with what it lacks. One that recurs is hardly noise. */
  Message gap(Contrast contrast, boolean recurs) {
    Interval change = contrast.change();
    Quantity centre = change(change.centre());
    String key = "opening.gap";
    if (!contrast.verdict().isDifferent()) {
      boolean slight = contrast.size() < Duels.STRIKING && !recurs;
      key =
          contrast.pair().isRepeated()
              ? "opening.gap.unconfirmed"
              : slight ? "opening.gap.slight" : "opening.gap.unrepeated";
    } else if (!contrast.pair().isRepeated()) {
      key = repeated ? "opening.gap.unrepeated" : key;
    } else if (Double.isFinite(change.low())) {
      double none = centre.unit() == Unit.TIMES ? 1 : 0;
      return Message.of("opening.gap.interval")
          .with("change", centre)
          .with("low", Quantity.of(none + change.low(), centre.unit()))
          .with("high", Quantity.of(none + change.high(), centre.unit()));
    }
    return Message.of(key).with("change", centre);
  }

  /** Where a line-up met, as in " at concurrency 64 with 512 in, 128 out". */
  Message where(Lineup lineup, Cell cell) {
    return where(at(cell), conditions(cell, lineup.names().shared()));
  }

  /** Where the rivals of a duel also met, by what differs from the duel's own point. */
  Message whereElse(Rivalry.Meeting meeting, Duel duel) {
    Cell there = meeting.pair().b();
    List<Message> with = conditions(there, meeting.lineup().names().shared());
    with.removeAll(conditions(duel.leader(), duel.lineup().names().shared()));
    return where(at(there).equals(at(duel.leader())) ? NOTHING : at(there), with);
  }

  /** As in "tp2 at concurrency 64 with 512 in". */
  Message point(Cell cell) {
    return Message.of("opening.point").with("config", cell.config()).with("where", where(cell));
  }

  private List<Message> conditions(Cell cell, List<String> shared) {
    List<Message> with = new ArrayList<>(shared.stream().map(Phrases::code).toList());
    with.addAll(workload(cell, ""));
    return with;
  }

  private static Message where(Message at, List<Message> with) {
    return with.isEmpty() ? at : Message.of("opening.with").with("at", at).with("conditions", with);
  }

  /** As in " at concurrency 64". */
  Message at(Cell cell) {
    List<Message> load = load(cell, "");
    return load.isEmpty() ? NOTHING : Message.of("compare.where").with("load", load);
  }

  /** As in " of tp2", where the study has several configurations and something is known of this. */
  Message whose(Cell cell) {
    boolean named = manyConfigs && !cell.settings().only(Setting.Part.SERVER).isEmpty();
    return named ? Message.of("opening.whose").with("config", cell.config()) : NOTHING;
  }

  /** What a ladder along one setting held, as in " (concurrency 32, 512 in)". */
  Message scope(Cell cell, String omitted, Settings held) {
    List<Message> conditions = new ArrayList<>(load(cell, omitted));
    held.values().forEach((name, value) -> conditions.add(condition(name, value)));
    conditions.addAll(workload(cell, omitted));
    return conditions.isEmpty()
        ? NOTHING
        : Message.of("opening.scope").with("conditions", conditions);
  }

  /** As in " at concurrency 64 with 512 in". */
  public Message where(Cell cell) {
    return where(at(cell), workload(cell, ""));
  }

  /** The cell's load, where the study has several. */
  private List<Message> load(Cell cell, String omitted) {
    List<Message> parts = new ArrayList<>();
    Performance.shownLoad(cell.settings())
        .only(name -> manyLoads && !name.equals(omitted))
        .values()
        .forEach((name, value) -> parts.add(condition(name, value)));
    if (manyLoads && !cell.load().isEmpty() && Performance.shownLoad(cell.settings()).isEmpty()) {
      parts.add(Message.of("opening.load.unlimited"));
    }
    return parts;
  }

  /** What tells the cell's workload from the study's others. */
  List<Message> workload(Cell cell, String omitted) {
    List<Message> parts = new ArrayList<>();
    telling(cell.workload(), omitted)
        .values()
        .forEach((name, value) -> parts.add(condition(name, value)));
    return parts;
  }

  /** As in "concurrency 8" or "token budget 512". */
  public static Message condition(String name, Object value) {
    if (Setting.isOfLoad(name)) {
      return Message.of("opening.load." + name).with("n", value);
    }
    if (LENGTHS.contains(name)) {
      return Message.of("opening." + name).with("n", value);
    }
    if (Setting.isOfServer(name)) {
      // A tuner knows a server's setting by its flag.
      return code(name.replaceFirst("^arg\\.", "") + "=" + Values.text(value));
    }
    return value instanceof String text
        ? code(text.length() > LONGEST_VALUE ? text.substring(text.lastIndexOf('/') + 1) : text)
        : Message.of("opening.condition").with("name", Setting.label(name)).with("value", value);
  }

  public static Message code(String text) {
    return Message.of("opening.code").with("text", text);
  }

  /** The fewest settings that no other workload has too. */
  private Settings telling(Settings own, String omitted) {
    List<String> chosen = new ArrayList<>();
    List<Settings> alike = workloads;
    for (String name : own.names()) {
      List<Settings> closer =
          alike.stream()
              .filter(other -> Objects.equals(other.value(name), own.value(name)))
              .toList();
      boolean tells = alike.stream().anyMatch(other -> other.has(name) && !closer.contains(other));
      if (!name.equals(omitted) && tells && chosen.size() < MOST_CONDITIONS) {
        chosen.add(name);
        alike = closer;
      }
    }
    if (chosen.isEmpty()
        && workloads.stream()
            .anyMatch(
                other ->
                    !other.names().containsAll(own.names())
                        || !own.names().containsAll(other.names()))) {
      return own.only(
          name ->
              !name.equals(omitted)
                  && workloads.stream().anyMatch(other -> !other.has(name))
                  && Setting.isCanonical(name));
    }
    return own.only(chosen::contains);
  }
}
