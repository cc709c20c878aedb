package dev.servelens.internal.shape;

import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.evidence.Baselined;
import dev.servelens.internal.evidence.Summarised;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.UserValues;
import dev.servelens.internal.tables.RunTables;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sets settings and tags, and changes what things are called. */
public final class Edits {
  private Edits() {}

  /**
   * The setting that a name means; one that the study does not have must be canonical or a flag's.
   */
  public static String setting(Dataset data, String name) {
    return RunFields.of(data)
        .find(name)
        .filter(Setting::isValid)
        .orElseGet(() -> UserValues.settingName(name, Origin.NONE));
  }

  /** The setting under which a tag is kept. */
  public static String tag(Dataset data, String name) {
    String key = Setting.TAG + Derivation.nameIn(name);
    boolean taken =
        RunTables.FIXED.contains(name)
            || RunFields.of(data).find(name).filter(found -> !found.equals(key)).isPresent();
    if (taken || key.equals(Setting.STUDY)) {
      throw new InputException(Message.of("shape.taken").with("name", name));
    }
    return key;
  }

  /**
   * Gives some runs a value, where the function has one. A server start gets the value that all its
   * runs get.
   *
   * @param chosen a selection from the study
   * @param idle the value for a chosen start that served no run
   */
  public static Dataset set(
      Dataset data,
      Dataset chosen,
      String setting,
      Function<RunView, @Nullable Object> value,
      @Nullable Object idle) {
    Map<String, Settings> given = new HashMap<>();
    chosen
        .runs()
        .forEach(run -> given.put(run.id(), stated(setting, value.apply(new RunView(data, run)))));
    Map<String, Set<Settings>> served = new HashMap<>();
    for (BenchRun run : data.runs()) {
      data.startOf(run)
          .ifPresent(
              start ->
                  served
                      .computeIfAbsent(start.key(), key -> new HashSet<>())
                      .add(given.getOrDefault(run.id(), Settings.EMPTY)));
    }
    chosen
        .starts()
        .forEach(start -> served.putIfAbsent(start.key(), Set.of(stated(setting, idle))));
    List<Doubt> remarks = new ArrayList<>(newRemarks(data, chosen));
    if (given.values().stream().allMatch(Settings::isEmpty) && !data.runs().isEmpty()) {
      remarks.add(
          Remarks.of(
              Remarks.IDLE, Message.of("shape.set.none").with("name", RunFields.shown(setting))));
    }
    Dataset changed =
        data.rewritten(
            fact -> {
              if (fact instanceof BenchRun run && given.containsKey(run.id())) {
                return run.withSettings(run.settings().with(given.get(run.id())));
              }
              if (fact instanceof Start start && Setting.isOfServer(setting)) {
                Set<Settings> all = served.getOrDefault(start.key(), Set.of());
                return all.size() == 1
                    ? start.withSettings(start.settings().with(all.iterator().next()))
                    : start;
              }
              return fact;
            },
            remarks,
            data.wishes());
    return Naming.asIn(data, changed);
  }

  private static Settings stated(String setting, @Nullable Object value) {
    Settings.Builder settings = Settings.builder();
    if (value != null && Values.normalise(value) != null) {
      settings.put(
          setting,
          UserValues.required(setting, Stated.typed(Values.text(value))),
          Basis.USER,
          Origin.NONE);
    }
    return settings.build();
  }

  /** Those that selecting from a study brought. */
  static List<Doubt> newRemarks(Dataset data, Dataset chosen) {
    Set<Doubt> known = new HashSet<>(data.facts(Doubt.class));
    return chosen.facts(Doubt.class).stream().filter(each -> !known.contains(each)).toList();
  }

  /** Renames a configuration, a setting, a tag or a metric. */
  public static Dataset rename(Dataset data, String from, String to) {
    List<String> configs = data.whole().configurations().stream().map(ServerConfig::name).toList();
    if (configs.contains(from)) {
      return renameConfig(data, from, Secrets.mask(to.strip()), configs);
    }
    RunFields fields = RunFields.of(data);
    String key =
        fields
            .find(from)
            .filter(found -> fields.stated().contains(RunFields.shown(found)))
            .orElseThrow(() -> fields.unknown(from, configs));
    if (RunTables.FIXED.contains(key)) {
      throw new InputException(Message.of("shape.fixed").with("name", from));
    }
    return Setting.isValid(key)
        ? renameSetting(data, key, to)
        : renameMetric(data, fields.measure(key).orElseThrow(), to);
  }

  private static Dataset renameConfig(Dataset data, String from, String to, List<String> configs) {
    if (to.isEmpty() || (configs.contains(to) && !to.equals(from))) {
      throw new InputException(Message.of("shape.taken").with("name", to));
    }
    Map<String, String> names = Naming.namesIn(data.whole());
    names.replaceAll((key, name) -> name.equals(from) ? to : name);
    boolean isBaseline =
        data.wishes().baseline().filter(wish -> wish.text().equals(from)).isPresent();
    Wishes wishes = data.wishes().withPins(data.wishes().pins().renaming(from, to)).withBaseline(isBaseline ? to : null);
    return Naming.of(wishes.equals(data.wishes()) ? data : data.withWishes(wishes), names);
  }

  private static Dataset renameSetting(Dataset data, String from, String typed) {
    String to =
        Setting.isValid(typed)
            ? typed
            : Setting.isTag(from) ? tag(data, typed) : Setting.arg(Derivation.nameIn(typed));
    UnaryOperator<Settings> renamed =
        settings -> {
          Optional<Settings.Entry> entry = settings.entry(from);
          if (entry.isPresent() && settings.has(to)) {
            throw new InputException(Message.of("shape.taken").with("name", typed));
          }
          return entry
              .map(
                  old ->
                      settings.toBuilder()
                          .remove(from)
                          .put(
                              to,
                              UserValues.required(to, Stated.typed(Values.text(old.value()))),
                              old.basis(),
                              old.origin())
                          .build())
              .orElse(settings);
        };
    Dataset changed =
        data.rewritten(
            fact ->
                fact instanceof BenchRun run
                    ? run.withSettings(renamed.apply(run.settings()))
                    : fact instanceof Start start
                        ? start.withSettings(renamed.apply(start.settings()))
                        : fact,
            List.of(),
            data.wishes());
    return Naming.asIn(data, changed);
  }

  private static Dataset renameMetric(Dataset data, Measure from, String typed) {
    Metric old = from.metric();
    String name = Derivation.nameIn(typed);
    Optional<Measure> known = Measure.parse(name);
    if (known.isEmpty()) {
      Derivation.requireFree(data, name);
    }
    Measure to =
        known.orElse(
            Measure.of(new Metric(name, old.unit(), old.direction(), Derived.basis(old), null)));
    if (data.whole().runs().stream()
        .anyMatch(run -> run.figure(from).isPresent() && run.figure(to).isPresent())) {
      throw new InputException(Message.of("shape.taken").with("name", typed));
    }
    return replace(data, from, to);
  }

  /** Changes how one of the user's own metrics, or one outside the vocabulary, is described. */
  public static Dataset describe(Dataset data, String name, UnaryOperator<Metric> change) {
    Measure measure =
        RunFields.of(data)
            .measure(Variables.present(data, name).key())
            .filter(
                each ->
                    !each.metric().isCanonical()
                        && RunFields.of(data).stated().contains(each.column()))
            .orElseThrow(() -> new InputException(Message.of("shape.not_own").with("name", name)));
    Metric old = measure.metric();
    return replace(
        data,
        measure,
        Measure.of(
            change.apply(
                new Metric(
                    measure.column(), old.unit(), old.direction(), old.basis(), old.title()))));
  }

  static Dataset replace(Dataset data, Measure from, Measure to) {
    UnaryOperator<List<Figure>> renamed =
        figures ->
            figures.stream()
                .map(
                    each ->
                        each.measure().equals(from)
                            ? new Figure(
                                to.metric(),
                                to.stat(),
                                each.value(),
                                each.origin(),
                                each.rounding(),
                                each.definition(),
                                each.derived())
                            : each)
                .toList();
    List<Metric> own = new ArrayList<>(data.wishes().metrics());
    own.remove(from.metric());
    if (!to.metric().isCanonical() && to.stat().isPlain()) {
      own.add(to.metric());
    }
    return data.rewritten(
        fact -> {
          if (fact instanceof BenchRun run) {
            return run.withFigures(renamed.apply(run.figures()));
          }
          if (fact instanceof Start start) {
            return start.withFigures(renamed.apply(start.figures()));
          }
          if (fact instanceof Summarised summary) {
            return summary.renaming(from.column(), to.column());
          }
          return fact instanceof Baselined ratio && ratio.metric().equals(from.column())
              ? new Baselined(to.column(), ratio.gauge(), ratio.baselines())
              : fact;
        },
        List.of(),
        data.wishes().withMetrics(own));
  }
}
