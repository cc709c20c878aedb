package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The meanings of one file's column names: the study file's word first, then the vocabulary's. */
final class Names {
  /** An object with more is a dictionary of data. */
  static final int MOST_FIELDS = 2000;

  private static final int DEEPEST = 8;

  private static final Map<String, String> CHOICES =
      Map.of(
          Meaning.INPUT,
          Setting.INPUT_LEN,
          Meaning.OUTPUT,
          Setting.OUTPUT_LEN,
          Meaning.QPS,
          Setting.REQUEST_RATE);
  private static final Pattern CHOSEN =
      Pattern.compile(
          "^(?:(?:target|requested|offered|nominal|approx|cfg|config|configured|params?|args?)_)++|_(?:target|requested|offered|nominal|approx|setting)(?=_|$)");
  private static final Pattern CONCURRENT =
      Pattern.compile("(?i)concurren(?:t|cy)(?![-_=]?\\d++(?![-_]\\d|[-_]?to))[^/]*+(?:/[^/]*+)?$");
  private static final Pattern TRAINING = Pattern.compile("(?i)^(?:\\w+_)?(?:loss|epochs?)$");
  private static final Pattern LIST =
      Pattern.compile("^(?:all|raw)_|_(?:list|samples|values|levels|all|raw)$|_each(?=_|$)");

  private final Map<String, Boolean> parts = new HashMap<>();
  private final Map<String, String> singulars = new HashMap<>();
  private final Map<String, Optional<Vocabulary.Partial>> loose = new HashMap<>();
  private final ReadOptions options;
  private final String path;
  private final boolean inProse;
  private final Map<String, Meaning> known = new HashMap<>();

  Names(Results out) {
    options = out.options();
    inProse = out.medium() == Results.Medium.TEXT;
    path = out.source().path();
  }

  Meaning meaningOf(String header) {
    Meaning meaning = known.get(header);
    if (meaning == null) {
      meaning = lookUp(header);
      known.put(header, meaning);
    }
    return meaning;
  }

  /** What a program's name that is not known as a whole may still mean. */
  Optional<Vocabulary.Partial> loosely(String header) {
    return loose.computeIfAbsent(
        header,
        name ->
            Headings.isIdentifier(name) && meaningOf(name).kind() == Meaning.Kind.UNKNOWN
                ? LooseNames.read(name)
                : Optional.empty());
  }

  private Meaning likely(String header) {
    return loosely(header)
        .map(Vocabulary.Partial::meaning)
        .filter(LooseNames::isTaken)
        .orElse(meaningOf(header));
  }

  boolean isStated(String header) {
    return stated(header).isPresent();
  }

  /** Whether the study file says that a key is of this kind. */
  boolean isStatedAs(String key, Meaning.Kind kind) {
    return stated(key).filter(meaning -> meaning.kind() == kind).isPresent();
  }

  /** Whether it names a setting, or something that is one where it was not measured. */
  boolean isSet(String name) {
    return asChoice(name).isPresent()
        && !meaningOf(name).is(Meaning.Kind.OPEN, Meaning.INPUT)
        && !meaningOf(name).is(Meaning.Kind.OPEN, Meaning.OUTPUT);
  }

  /** The name under which to read a field that is known to have been set. */
  Optional<String> asChoice(String name) {
    Meaning meaning = meaningOf(name);
    if (meaning.kind() == Meaning.Kind.SETTING || meaning.is(Meaning.Kind.OPEN, Meaning.BATCH)) {
      return Optional.of(name);
    }
    boolean open = meaning.kind() == Meaning.Kind.OPEN && meaning.stat().equals(Stat.VALUE);
    return Optional.ofNullable(open ? CHOICES.get(meaning.name()) : null);
  }

  /** The setting that a name stands for, or that it would be kept as. */
  String settingOf(String name) {
    Meaning meaning = meaningOf(name);
    return Vocabulary.setting(meaning.name()).orElse(Setting.arg(meaning.name()));
  }

  boolean isLoad(String name) {
    Meaning meaning = meaningOf(name);
    return meaning.is(Meaning.Kind.OPEN, Meaning.BATCH)
        || (meaning.kind() == Meaning.Kind.SETTING
            && Setting.partOf(settingOf(name)) == Setting.Part.LOAD);
  }

  /** The load that the file or its folder is named after, as "concurrency_sweep" is. */
  Optional<String> loadInPath() {
    return Optional.of(Setting.CONCURRENCY).filter(load -> CONCURRENT.matcher(path).find());
  }

  /** Whether it names a speed or a latency. */
  boolean isPerformance(String name) {
    Meaning meaning = likely(name);
    return meaning.isTelling()
        || meaning.is(Metric.E2E_MS)
        || meaning.is(Metric.REQUESTS_PER_S)
        || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)
        || meaning.is(Meaning.Kind.OPEN, Meaning.QPS);
  }

  /**
   * Whether a key names a part of one result, such as "p50", "decode" or "summary", and not a run.
   */
  boolean isPart(String key) {
    return parts.computeIfAbsent(
        key,
        name ->
            Stat.spelt(name).isPresent()
                || meaningOf(singular(name)).isMeasured()
                || (Vocabulary.isFamiliar(name) && !Keys.isSingle(name)));
  }

  /** The name of one element of an array, such as "ttft_ms" for "ttfts_ms". */
  String singular(String name) {
    if (meaningOf(name).kind() != Meaning.Kind.UNKNOWN) {
      return name;
    }
    return singulars.computeIfAbsent(
        name,
        plural -> {
          String bare = LIST.matcher(plural).replaceAll("");
          return Stream.of(
                  bare,
                  bare.replaceFirst("ies(?=_|$)", "y"),
                  bare.replaceFirst("(?<=\\w{3})s(?=_|$)", ""))
              .filter(one -> meaningOf(one).kind() != Meaning.Kind.UNKNOWN)
              .findFirst()
              .orElse(plural);
        });
  }

  /**
   * The name under which to read an array's elements, if they are settings or the names of runs.
   */
  Optional<String> axisOf(String array) {
    return Optional.of(singular(array))
        .filter(
            one ->
                (isSet(one)
                        && !meaningOf(one).is(Meaning.Kind.OPEN, Meaning.QPS)
                        && Setting.partOf(settingOf(one)) != Setting.Part.TRIVIA)
                    || meaningOf(one).kind() == Meaning.Kind.LABEL);
  }

  /** Whether columns with these names are a benchmark's results. */
  boolean areResults(Collection<String> headers) {
    List<Meaning> meanings = headers.stream().map(this::likely).toList();
    if (Monitoring.areGauges(headers)
        && headers.stream().noneMatch(this::isLoad)
        && meanings.stream()
            .noneMatch(meaning -> meaning.name().endsWith("_ms") && meaning.isMeasured())) {
      return false;
    }
    if (meanings.stream().anyMatch(Meaning::isTelling)
        || RequestClocks.areAmong(headers)
        || headers.stream()
            .anyMatch(
                header -> meaningOf(header).kind() == Meaning.Kind.FIGURE && isStated(header))) {
      return true;
    }
    boolean answers =
        meanings.stream()
            .anyMatch(
                meaning ->
                    meaning.is(Metric.OUTPUT_TOKENS)
                        || meaning.is(Meaning.Kind.OPEN, Meaning.OUTPUT));
    boolean measured =
        meanings.stream()
            .anyMatch(
                meaning ->
                    meaning.is(Metric.E2E_MS)
                        || meaning.is(Metric.REQUESTS_PER_S)
                        || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)
                        || meaning.is(Metric.SCORE)
                        || (answers && meaning.is(Metric.DURATION_S)));
    return (measured
            && (answers
                || headers.stream().anyMatch(this::isOfServing)
                || (!inProse && isLoadTest(headers, meanings)))
            && headers.stream().noneMatch(TRAINING.asPredicate()))
        || (headers.size() > 1
            && meanings.stream().anyMatch(Meaning::isMeasured)
            && headers.stream().allMatch(header -> Meaning.canonical(header).isPresent()));
  }

  /** Requests a second, and a percentile of their latency or of a time that has no other name. */
  private boolean isLoadTest(Collection<String> headers, List<Meaning> meanings) {
    return meanings.stream().anyMatch(meaning -> meaning.is(Metric.REQUESTS_PER_S))
        && headers.stream()
            .filter(header -> meaningOf(header).stat().rank().isPresent())
            .anyMatch(
                header ->
                    meaningOf(header).is(Metric.E2E_MS)
                        || (Vocabulary.subject(header).isEmpty()
                            && Dimension.of(meaningOf(header).unit()) == Dimension.TIME));
  }

  /** Whether a name shows that a latency or a throughput beside it is a model server's. */
  private boolean isOfServing(String name) {
    return isLoad(name)
        || meaningOf(name).is(Meaning.Kind.OPEN, Meaning.QPS)
        || settingOf(name).startsWith("max_num_")
        || meaningOf(name).name().endsWith("_tokens")
        || name.equalsIgnoreCase("e2e_ms");
  }

  private Meaning lookUp(String header) {
    Meaning meaning = stated(header).orElseGet(() -> Vocabulary.header(header));
    String bare = CHOSEN.matcher(meaning.name()).replaceFirst("");
    if (meaning.kind() == Meaning.Kind.UNKNOWN
        && !bare.equals(meaning.name())
        && !bare.contains("model")
        && asChoice(bare).isPresent()) {
      return meaningOf(asChoice(bare).get());
    }
    Optional<String> unit = options.ruleFor(path, header).map(ReadOptions.ColumnRule::unit);
    if (unit.isEmpty()) {
      return meaning;
    }
    String written = unit.get();
    if (meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)) {
      return Dimension.of(written) == Dimension.REQUEST_RATE
          ? meaning.as(Metric.REQUESTS_PER_S).in(written)
          : new Meaning(Meaning.Kind.OPEN, Meaning.TOKEN_RATE, meaning.stat(), written);
    }
    return meaning.in(written);
  }

  private Optional<Meaning> stated(String header) {
    return options
        .ruleFor(path, header)
        .map(ReadOptions.ColumnRule::meaning)
        .or(() -> Optional.ofNullable(options.aliases().get(header.toLowerCase(Locale.ROOT))))
        .flatMap(Meaning::canonical);
  }

  /** Whether a speed or a latency is named anywhere within a value. */
  boolean bearsResults(Json value) {
    return bearsResults(value, 0);
  }

  private boolean bearsResults(Json value, int depth) {
    if (value.isArray()) {
      return value.item(0).isObject()
          && value.items().stream().limit(DEEPEST).anyMatch(item -> bearsResults(item, depth + 1));
    }
    return depth < DEEPEST
        && value.fields().size() <= MOST_FIELDS
        && value.fields().entrySet().stream()
            .anyMatch(
                field ->
                    (field.getValue().isPresent() && isPerformance(singular(field.getKey())))
                        || bearsResults(field.getValue(), depth + 1));
  }
}
