package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The meanings of one file's column names: the study file's word first, then the vocabulary's. */
final class Names {
  private final ReadOptions options;
  private final String path;
  private final Map<String, Meaning> known = new HashMap<>();

  Names(Results out) {
    options = out.options();
    path = out.source().path();
  }

  Meaning meaningOf(String header) {
    return known.computeIfAbsent(header, this::lookUp);
  }

  boolean isStated(String header) {
    return stated(header).isPresent();
  }

  /** Whether columns with these names are a benchmark's results. */
  boolean areResults(Collection<String> headers) {
    boolean load = false;
    boolean measured = false;
    for (String header : headers) {
      Meaning meaning = meaningOf(header);
      if (meaning.isTelling() || (meaning.kind() == Meaning.Kind.FIGURE && isStated(header))) {
        return true;
      }
      load |=
          meaning.kind() == Meaning.Kind.SETTING
              && Vocabulary.setting(meaning.name())
                  .filter(
                      name ->
                          Setting.partOf(name) == Setting.Part.LOAD || name.startsWith("max_num_"))
                  .isPresent();
      load |= meaning.is(Meaning.Kind.OPEN, Meaning.OUTPUT) || header.equalsIgnoreCase("e2e_ms");
      measured |=
          meaning.is(Metric.E2E_MS)
              || meaning.is(Metric.REQUESTS_PER_S)
              || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)
              || meaning.is(Metric.SCORE);
    }
    return (load && measured)
        || (headers.size() > 1
            && headers.stream().allMatch(header -> Meaning.canonical(header).isPresent())
            && headers.stream().anyMatch(header -> meaningOf(header).isMeasured()));
  }

  private Meaning lookUp(String header) {
    Meaning meaning = stated(header).orElseGet(() -> Vocabulary.header(header));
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
}
