package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a program's names that hold a word beside those of a metric, as {@code steady_tps} and
 * {@code baseline_ttft_ms} do.
 */
final class LooseNames {
  private static final Pattern OTHER_QUANTITY =
      Pattern.compile(
          "(?:^|_)(?:per|gpu|chip|watt|w|joule|j|usd|dollar|cost|delta|diff|change|gain|speedup|ratio|x|vs|over|improvement|reduction|increase|drop|loss"
              + "|published|paper|vendor|claimed|degradation|saved|savings?|penalty|gap|minus|overhead|efficiency|scaling|norm\\w*|rel\\w*|spread|range|cv|ci\\d*|var\\w*|err\\w*|sem|iqr|jitter|low\\w*|high\\w*|upper|sum"
              + "|target|slo|sla|limit|threshold|budget|goal|offered|requested|expected|theoretical|ideal|roofline|ceiling|pred\\w*|projected|est|estimat\\w*|simulated|window|period|interval|timeout|ref\\w*"
              + "|best|worst|first|last|initial|final|warmup|instant\\w*|draft\\w*|accept\\w*|good\\w*|reasoning|thinking|queue|cached|violations?|ok|met|pass\\w*"
              + "|chars?|words?|bytes?|chunks?|images?|samples?|train\\w*|embed\\w*)(?:_|$)");
  private static final Pattern BASELINE =
      Pattern.compile(
          "(?:^|_)(?:base(?:line)?|ref|before|after|stock|default|vanilla|naive|tuned|optimi[sz]ed|with|without|no|off|cold|hf|[bf]p?f?16)(?:_|$)");

  private static final Set<String> REFERENCES = Set.of("ref", "reference");

  private static final Pattern PRECISION =
      Pattern.compile("(?i)awq|gptq|(?:bf|fp|nvfp|mxfp|nf|int)(?:4|8|16|32)");

  private LooseNames() {}

  /** What a name would mean without its strange words, unless they make it another quantity. */
  static Optional<Vocabulary.Partial> read(String name) {
    return Vocabulary.partly(name)
        .or(
            () ->
                without(
                    name,
                    "e2e|wall(?:_?clock)?",
                    meaning ->
                        meaning.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE)
                            || meaning.is(Metric.OUTPUT_TPS)))
        .or(() -> without(name, "mtp|spec", Meaning::isTelling))
        .or(
            () ->
                without(
                    name,
                    "decode|gen",
                    meaning -> meaning.is(Metric.TPOT_MS) || meaning.is(Metric.ITL_MS)))
        .or(() -> without(name, "prefill|prompt", meaning -> meaning.is(Metric.TTFT_MS)))
        .filter(
            partial ->
                !OTHER_QUANTITY.matcher(partial.rest()).find()
                    || (partial.meaning().is(Metric.TTFT_MS) && partial.rest().equals("cached")));
  }

  /** A word that names a metric of its own may only say over which span another was taken. */
  private static Optional<Vocabulary.Partial> without(
      String name, String spans, Predicate<Meaning> suits) {
    Matcher span = ExtraFields.words(spans).matcher(Vocabulary.plain(name));
    if (!span.find()) {
      return Optional.empty();
    }
    String rest = span.group().replace("_", "");
    String known = span.replaceFirst("_");
    return Optional.of(new Vocabulary.Partial(Vocabulary.header(known), known, rest))
        .filter(partial -> suits.test(partial.meaning()));
  }

  /** Where the strange words name variants side by side, they become the header's upper row. */
  static GridTable parted(GridTable table, Names names) {
    List<String> all = table.names();
    List<String> headers =
        IntStream.range(0, all.size())
            .filter(
                i ->
                    table.rows().stream()
                        .anyMatch(row -> row.cell(i).isAmount() || row.cell(i).value().isArray()))
            .mapToObj(all::get)
            .toList();
    Map<String, Vocabulary.Partial> marked = marked(headers, names);
    if (!marked.isEmpty()) {
      return split(table, name -> Optional.ofNullable(marked.get(name)));
    }
    Set<String> variants = variants(headers, names);
    return variants.isEmpty()
        ? table
        : split(
            table,
            name ->
                ofVariant(name, names)
                    .filter(partial -> variants.contains(partial.rest()))
                    .or(() -> prefixed(name, variants, names)));
  }

  /** The strange words that have a measure in common, if they are the sides of a comparison. */
  private static Set<String> variants(List<String> headers, Names names) {
    Map<Meaning, Set<String>> words = new HashMap<>();
    headers.stream()
        .flatMap(name -> ofVariant(name, names).stream())
        .filter(
            partial ->
                isTaken(partial.meaning())
                    || partial.meaning().is(Metric.E2E_MS)
                    || partial.meaning().is(Metric.DURATION_S))
        .forEach(
            partial ->
                words
                    .computeIfAbsent(measureOf(partial.meaning()), first -> new HashSet<>())
                    .add(partial.rest()));
    headers.forEach(name -> words.remove(measureOf(names.meaningOf(name))));
    words.values().removeIf(sharing -> sharing.size() < 2);
    // "Queue latency" beside "network latency" are the parts of one run.
    boolean telling = words.keySet().stream().anyMatch(Meaning::isTelling);
    words.keySet().removeIf(measure -> telling && !isTaken(measure));
    Set<String> variants = words.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    boolean compared =
        variants.stream().anyMatch(word -> Engines.isKnown(word) || namesSide(word))
            || headers.stream().anyMatch(name -> name.toLowerCase(Locale.ROOT).contains("speedup"))
            || (telling && headers.stream().noneMatch(name -> names.meaningOf(name).isMeasured()));
    return compared ? variants : Set.of();
  }

  /** A "reference" that has its like beside it was measured too. */
  private static Optional<Vocabulary.Partial> ofVariant(String name, Names names) {
    return names
        .loosely(name)
        .or(
            () ->
                prefixed(name, REFERENCES, names)
                    .filter(partial -> partial.meaning().isMeasured()));
  }

  /**
   * Whatever is known after a variant's name, as in {@code baseline_output_tokens}, is that
   * variant's.
   */
  private static Optional<Vocabulary.Partial> prefixed(
      String name, Set<String> variants, Names names) {
    return variants.stream()
        .filter(variant -> name.startsWith(variant + "_"))
        .map(
            variant -> {
              String known = name.substring(variant.length() + 1);
              return new Vocabulary.Partial(names.meaningOf(known), known, variant);
            })
        .filter(
            partial ->
                partial.meaning().kind() == Meaning.Kind.OPEN || partial.meaning().isMeasured())
        .findFirst();
  }

  /** Whether a word leaves a figure what it is, as "steady" does and "draft" does not. */
  static boolean isPlain(String word) {
    return !OTHER_QUANTITY.matcher(Vocabulary.plain(word)).find();
  }

  /** Whether a name is one that people give to a side of a comparison. */
  static boolean namesSide(String name) {
    return BASELINE.matcher(Vocabulary.plain(name)).find();
  }

  /**
   * The names with a word that states a setting, as {@code tps_c1} and {@code tps_c8}, where they
   * are several.
   */
  private static Map<String, Vocabulary.Partial> marked(List<String> headers, Names names) {
    Map<String, Vocabulary.Partial> marked = new HashMap<>();
    for (String header : headers) {
      if (Headings.isIdentifier(header)
          && !header.contains(".")
          && names.meaningOf(header).kind() == Meaning.Kind.UNKNOWN) {
        Map<Boolean, String> words =
            Stream.of(header.split("_"))
                .collect(
                    Collectors.partitioningBy(
                        word ->
                            Stat.spelt(word).isEmpty()
                                && (PRECISION.matcher(word).matches()
                                    || (word.matches("\\D++\\d++")
                                        && !Vocabulary.stated(word).isEmpty())),
                        Collectors.joining("_")));
        String known = words.getOrDefault(false, "");
        Meaning meaning = names.meaningOf(known);
        if (isTaken(meaning) || meaning.is(Metric.E2E_MS)) {
          marked.put(header, new Vocabulary.Partial(meaning, known, words.getOrDefault(true, "")));
        }
      }
    }
    return marked.values().stream().map(Vocabulary.Partial::known).distinct().count()
                < marked.size()
            && headers.stream()
                .noneMatch(
                    header -> !marked.containsKey(header) && names.meaningOf(header).isTelling())
        ? marked
        : Map.of();
  }

  private static GridTable split(
      GridTable table, Function<String, Optional<Vocabulary.Partial>> parts) {
    if (table.heads().stream().anyMatch(head -> head.size() > 1)) {
      return table;
    }
    return table.with(
        table.heads().stream()
            .map(
                head ->
                    parts
                        .apply(GridTable.joined(head))
                        .map(
                            partial ->
                                List.of(
                                    head.get(0).holding(partial.rest()),
                                    head.get(0).holding(partial.known())))
                        .orElse(head))
            .toList(),
        table.rows());
  }

  /**
   * The only column that may hold a token rate, a TTFT or a TPOT is taken to, and then tested like
   * any other.
   */
  static void settle(Sheet sheet, Names names) {
    Map<GridColumn, Vocabulary.Partial> loose = new LinkedHashMap<>();
    for (GridColumn column : sheet.of(Meaning.Kind.UNKNOWN)) {
      names
          .loosely(column.header())
          .filter(
              partial ->
                  (isTaken(partial.meaning()) || partial.meaning().name().startsWith("spec_accept"))
                      && !column.isWorded())
          .ifPresent(partial -> loose.put(column, partial));
    }
    List<Meaning> firm = sheet.columns().stream().map(GridColumn::meaning).toList();
    loose.forEach(
        (column, partial) -> {
          Meaning meaning = partial.meaning();
          boolean rivalled =
              firm.stream().anyMatch(other -> areRivals(meaning, other))
                  || loose.values().stream()
                      .anyMatch(
                          other ->
                              !other.rest().equals(partial.rest())
                                  && other.meaning().name().equals(meaning.name())
                                  && (meaning.kind() == Meaning.Kind.FIGURE
                                      || other.known().equals(partial.known())));
          if (!rivalled) {
            column.take(meaning);
          }
        });
  }

  /** A bare "latency" under another word may be any part of a request's time. */
  static boolean isTaken(Meaning meaning) {
    return meaning.isTelling()
        || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)
        || meaning.is(Metric.REQUESTS_PER_S);
  }

  private static boolean areRivals(Meaning loose, Meaning firm) {
    boolean rate = firm.is(Metric.OUTPUT_TPS) || firm.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE);
    return (firm.kind() == loose.kind() && firm.name().equals(loose.name()))
        || (rate && loose.kind() == Meaning.Kind.OPEN && !loose.name().equals(Meaning.DECODE_RATE));
  }

  private static Meaning measureOf(Meaning meaning) {
    return new Meaning(
        meaning.kind(), meaning.name(), meaning.stat().isPlain() ? Stat.VALUE : meaning.stat(), "");
  }
}
