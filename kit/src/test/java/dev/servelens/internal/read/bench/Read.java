package dev.servelens.internal.read.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Reading;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Glob;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.source.Limits;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What reading one file by itself gives. */
record Read(List<Fact> facts) {
  static Read of(String name, String text, ReadOptions.ColumnRule... rules) {
    return of(Source.of(name, text), rules);
  }

  static Read of(Source source, ReadOptions.ColumnRule... rules) {
    return new Read(
        Reading.read(
            source,
            new ReadOptions(
                ZoneOffset.UTC, List.of(rules), Map.of(), List.of(), List.of(), Limits.DEFAULTS)));
  }

  static Read of(Path file) {
    return new Read(
        Reading.read(
            List.of(
                new Reading.Root(
                    file.toString(), file.getFileName().toString(), ReadOptions.DEFAULTS)),
            List.of(),
            Reading.Progress.NONE));
  }

  static ReadOptions.ColumnRule rule(
      String column, @Nullable String meaning, @Nullable String unit) {
    return new ReadOptions.ColumnRule(
        new Glob("**"), column, meaning, unit, Origin.of("servelens.yaml", 3));
  }

  <T> List<T> all(Class<T> type) {
    return facts.stream().filter(type::isInstance).map(type::cast).toList();
  }

  InputFile file() {
    return all(InputFile.class).get(0);
  }

  List<BenchRun> runs() {
    return all(BenchRun.class);
  }

  BenchRun only() {
    assertThat(runs()).as("runs of %s", file()).hasSize(1);
    return runs().get(0);
  }

  /** The notes on the file, in English. */
  String problem() {
    return Words.ENGLISH.text(file().problem());
  }

  /** Checks pairs such as {@code "tp=2 ttft_ms_p90=120 tpot_ms=-"}, where a dash means absent. */
  static void check(BenchRun run, String pairs) {
    for (String pair : pairs.strip().split("\\s+")) {
      String name = pair.substring(0, pair.indexOf('='));
      String wanted = pair.substring(pair.indexOf('=') + 1);
      if (name.equals("status")) {
        assertThat(run.status().code()).isEqualTo(wanted);
      } else if (Setting.isValid(name)) {
        assertThat(run.settings().text(name).orElse("-"))
            .as("%s in %s", name, run.settings())
            .isEqualTo(wanted);
      } else {
        OptionalDouble value = run.value(Measure.parse(name).orElseThrow());
        assertThat(value.isPresent())
            .as("%s among %s", name, run.figures().stream().map(Figure::measure).toList())
            .isEqualTo(!wanted.equals("-"));
        value.ifPresent(
            found ->
                assertThat(found)
                    .as(name)
                    .isCloseTo(Double.parseDouble(wanted), withinPercentage(0.01)));
      }
    }
  }
}
