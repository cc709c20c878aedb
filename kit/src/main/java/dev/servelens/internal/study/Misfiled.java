package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts right what a result or a note calls its model, engine or context, where the values show it
 * to be something else.
 */
final class Misfiled {
  private static final String LIMIT = Setting.CONTEXT + "_limit";
  private static final double SAME_LENGTH = 0.1;

  private static final Pattern ORNAMENT =
      Pattern.compile("^[\\p{So}\\s]++|\\s[\\p{So}\\s]*+$|\\s@ ?\\p{XDigit}{7}.*+");
  private static final Pattern NO_NAME =
      Pattern.compile(
          "(?i)(?:same|per|see|as|various|varies|multiple|all|both|unknown|n/a|tbd|local)(?: \\D*+)?|/.*/(?:llms?|models?)/|model|default|mlx|gguf|[\\d.,]++ ?[KMG]i?B");
  private static final Pattern COUNT =
      Pattern.compile(
          "^(?<before>[1-9]\\d?) ?[x×] ?\\p{L}|\\s?[×*] ?(?<after>[1-9]\\d?)$| x ?(?<last>[1-9]\\d?)$");

  private static final Pattern POWER_LIMIT =
      Pattern.compile("(?i)(?<=\\S) (?:[-–—@] )?\\(?\\d{2,4}W(?: (?:power )?(?:limit|cap))?\\)?$");
  private static final Pattern OF_ANOTHER =
      Pattern.compile("draft|spec|judge|embed|base|ref|act|compute|dtype|_v$");
  private static final Pattern OF_CACHE = Pattern.compile("kv|cache|_k$");

  private Misfiled() {}

  static List<Fact> refile(List<Fact> facts) {
    List<Fact> refiled =
        Facts.changing(
            BenchRun.class,
            facts,
            run -> run.link() == null ? run.withSettings(subjects(run)) : run);
    return contexts(counts(columns(refiled)));
  }

  /** The setting's value, if the text is that and nothing else. */
  private static Optional<Object> is(String setting, Object text) {
    return Optional.of(NameWords.of(text.toString()))
        .filter(words -> words.size() == 1 && words.get(0).setting().equals(setting))
        .map(words -> words.get(0).value());
  }

  /**
   * Whatever a field is called, if its values are GPUs, engines, models or precisions, it gives
   * that setting.
   */
  private static List<Fact> columns(List<Fact> facts) {
    Map<String, Set<Object>> fields = new TreeMap<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      run.settings()
          .entries()
          .forEach(
              (name, entry) -> {
                if (!Setting.isCanonical(name)
                    && !Setting.isVariant(name)
                    && Setting.isOfServer(name)
                    && run.link() == null
                    && entry.value() instanceof String
                    && !OF_ANOTHER.matcher(name).find()) {
                  fields.computeIfAbsent(name, key -> new HashSet<>()).add(entry.value());
                }
              });
    }
    Map<String, String> kinds = new TreeMap<>();
    fields.forEach(
        (name, values) ->
            Stream.of(Setting.HARDWARE, Setting.ENGINE, Setting.MODEL, Setting.QUANTIZATION)
                .filter(
                    kind ->
                        values.stream().filter(value -> is(kind, value).isPresent()).count()
                            >= Math.max(2, values.size() / 2))
                .forEach(kind -> kinds.put(name, kind)));
    return Facts.changing(
        BenchRun.class,
        facts,
        run -> {
          Settings.Builder settings = run.settings().toBuilder();
          kinds.forEach(
              (name, kind) ->
                  stated(run, name)
                      .filter(any -> run.link() == null)
                      .ifPresent(
                          entry -> {
                            boolean ofCache =
                                kind.equals(Setting.QUANTIZATION) && OF_CACHE.matcher(name).find();
                            if (ofCache && !settings.has(Setting.KV_CACHE_DTYPE)) {
                              settings.remove(name).put(Setting.KV_CACHE_DTYPE, entry);
                            } else if (!ofCache) {
                              settings.putIfAbsent(
                                  kind,
                                  is(kind, entry.value()).orElse(null),
                                  entry.basis(),
                                  entry.origin());
                            }
                          }));
          return run.withSettings(settings.build());
        });
  }

  private static Settings subjects(BenchRun run) {
    Settings.Builder settings = run.settings().toBuilder();
    for (String name : List.of(Setting.ENGINE, Setting.HARDWARE)) {
      stated(run, name)
          .filter(entry -> entry.value().toString().startsWith("["))
          .ifPresent(
              entry ->
                  settings.put(
                      name,
                      ShortNames.bare(entry.value().toString()),
                      entry.basis(),
                      entry.origin()));
    }
    stated(run, Setting.HARDWARE)
        .ifPresent(
            gpu -> {
              Matcher limit = POWER_LIMIT.matcher(gpu.value().toString());
              if (limit.find()) {
                settings.put(Setting.HARDWARE, limit.replaceFirst(""), gpu.basis(), gpu.origin());
                NameValues.only(Setting.POWER_LIMIT, gpu.value().toString())
                    .ifPresent(
                        watts ->
                            settings.putIfAbsent(
                                Setting.POWER_LIMIT, watts, gpu.basis(), gpu.origin()));
              }
            });
    stated(run, Setting.MODEL).ifPresent(model -> model(model, settings));
    stated(run, Setting.ENGINE)
        .filter(engine -> !Engines.isKnown(engine.value().toString()))
        .filter(engine -> is(Setting.MODEL, engine.value()).isPresent())
        .ifPresent(
            engine ->
                settings
                    .remove(Setting.ENGINE)
                    .putIfAbsent(Setting.MODEL, engine.value(), engine.basis(), engine.origin()));
    Stream.of("arg.served_model_name", "arg.served_model", "arg.model_key", "arg.model_label")
        .flatMap(name -> stated(run, name).stream())
        .filter(alias -> NameValues.only(Setting.MODEL, alias.value().toString()).isPresent())
        .forEach(
            alias ->
                settings.putIfAbsent(Setting.MODEL, alias.value(), alias.basis(), alias.origin()));
    return settings.build();
  }

  /** A column of models may list the precisions of one. */
  private static void model(Settings.Entry model, Settings.Builder settings) {
    String name = ORNAMENT.matcher(model.value().toString()).replaceAll("");
    List<NameWord> words = NameWords.of(name);
    settings.remove(Setting.MODEL);
    if (!words.isEmpty()
        && words.stream().allMatch(word -> word.setting().equals(Setting.QUANTIZATION))) {
      settings.putIfAbsent(
          Setting.QUANTIZATION, name.toLowerCase(Locale.ROOT), model.basis(), model.origin());
    } else if (!NO_NAME.matcher(name).matches() && !SettingValues.isPlaceholder(name)) {
      settings.put(
          Setting.MODEL,
          new Settings.Entry(
              name.isEmpty() ? model.value() : name,
              model.basis(),
              model.origin(),
              model.reason()));
    }
  }

  /**
   * A machine may have more GPUs than its server uses, so their number counts only where it varies.
   */
  private static List<Fact> counts(List<Fact> facts) {
    if (Facts.of(BenchRun.class, facts).stream()
            .map(Misfiled::count)
            .flatMap(Optional::stream)
            .distinct()
            .count()
        < 2) {
      return facts;
    }
    Message reason = Message.of("join.inferred.gpus");
    return Facts.changing(
        BenchRun.class,
        facts,
        run ->
            count(run)
                .map(
                    gpus ->
                        run.withSettings(
                            run.settings().toBuilder()
                                .infer(Setting.GPUS, gpus, reason, run.origin())
                                .build()))
                .orElse(run));
  }

  private static Optional<Long> count(BenchRun run) {
    Matcher count = COUNT.matcher(run.settings().text(Setting.HARDWARE).orElse(""));
    return run.link() == null && count.find()
        ? Stream.of("before", "after", "last")
            .map(count::group)
            .filter(Objects::nonNull)
            .map(Long::valueOf)
            .findFirst()
        : Optional.empty();
  }

  /**
   * A context that one configuration is taken through is a workload, and the prompt's length if the
   * runs that state both say so. One that each configuration has to itself is a limit.
   */
  private static List<Fact> contexts(List<Fact> facts) {
    List<BenchRun> runs = Facts.of(BenchRun.class, facts);
    List<BenchRun> holders =
        runs.stream().filter(run -> stated(run, Setting.CONTEXT).isPresent()).toList();
    double[] shares =
        holders.stream()
            .mapToDouble(
                run ->
                    run.settings().number(Setting.INPUT_LEN).orElse(RequestSizes.prompt(run))
                        / context(run))
            .filter(Double::isFinite)
            .toArray();
    if (shares.length > 1
        && Arrays.stream(shares).allMatch(share -> Math.abs(share - 1) < SAME_LENGTH)) {
      return Facts.changing(BenchRun.class, facts, run -> context(run) > 0 ? prompted(run) : run);
    }
    boolean swept =
        holders.stream()
            .collect(
                Collectors.groupingBy(
                    run -> RunIdentity.of(run).configuration(),
                    Collectors.mapping(
                        run -> run.settings().text(Setting.CONTEXT), Collectors.toSet())))
            .values()
            .stream()
            .anyMatch(contexts -> contexts.size() > 1);
    return swept
            || runs.stream().map(run -> run.settings().text(Setting.CONTEXT)).distinct().count() < 2
        ? facts
        : Facts.changing(BenchRun.class, facts, run -> moved(run, LIMIT));
  }

  private static double context(BenchRun run) {
    return run.settings().number(Setting.CONTEXT).orElse(Double.NaN);
  }

  private static BenchRun prompted(BenchRun run) {
    Message reason = Message.of("join.inferred.context");
    Settings settings =
        run.settings().toBuilder()
            .infer(Setting.INPUT_LEN, context(run), reason, run.origin())
            .build();
    return moved(run.withSettings(settings), Setting.NOTE + "context");
  }

  private static BenchRun moved(BenchRun run, String name) {
    return stated(run, Setting.CONTEXT)
        .map(
            entry ->
                run.withSettings(
                    run.settings().toBuilder().remove(Setting.CONTEXT).put(name, entry).build()))
        .orElse(run);
  }

  private static Optional<Settings.Entry> stated(BenchRun run, String name) {
    return run.settings().entry(name).filter(entry -> entry.basis() != Basis.USER);
  }
}
