package dev.servelens.internal.vocabulary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Reading;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.study.PathSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One spelling, unit or amount means the same wherever it is written. */
class AgreementOfReadersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          input length; 4K; input_len; 4096
          isl; 4k; input_len; 4096
          输入长度; 2.5万; input_len; 25000
          輸出長度; 1K; output_len; 1024
          max_num_batched_tokens; 8K; max_num_batched_tokens; 8192
          token预算; 512; max_num_batched_tokens; 512
          concurrent users; 12; concurrency; 12
          并发数; 12; concurrency; 12
          请求速率; 2.5; request_rate; 2.5
          tensor parallel size; 4; tp; 4
          显存利用率; 0.85; gpu_memory_utilization; 0.85
          prefix caching; off; prefix_caching; false
          前缀缓存; 开启; prefix_caching; true
          """)
  void aSettingInATableASentenceAndAFolderName(
      String name, String value, String setting, String wanted) {
    List<Settings> read = new ArrayList<>(settingsInText(name, value));
    read.add(PathSettings.of(name.replace(' ', '-') + "-" + value + "/r1.json", Origin.NONE));
    assertThat(read).map(settings -> settings.text(setting).orElse("")).containsOnly(wanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          context; 4K; arg.context; 4096
          上下文长度; 32k; arg.context; 32768
          output length; 1,024; output_len; 1024
          prompt length; 2K tokens; input_len; 2048
          gpu_memory_utilization; 85%; gpu_memory_utilization; 0.85
          """)
  void aSettingThatNoFolderNameHolds(String name, String value, String setting, String wanted) {
    assertThat(settingsInText(name, value))
        .map(settings -> settings.text(setting).orElse(""))
        .containsOnly(wanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          P99 TTFT; 1.2 s; ttft_ms_p99; 1200
          首字延迟 P99; 1.2 秒; ttft_ms_p99; 1200
          median time to first token; 350 milliseconds; ttft_ms_p50; 350
          平均每token延迟 (毫秒); 21.5; tpot_ms; 21.5
          TP90 ITL (µs); 8200; itl_ms_p90; 8.2
          端到端時延; 1.5 分钟; e2e_ms; 90000
          单请求生成速度; 41.5 tok/s; user_output_tps; 41.5
          aggregate throughput (tok/s); 2.5k; output_tps; 2500
          预填充速度; 2.5万 tok/s; input_tps; 25000
          KV capacity; 1.25M tokens; kv_capacity_tokens; 1250000
          KV容量; 1.25M; kv_capacity_tokens; 1250000
          request throughput; 90 req/min; requests_per_s; 1.5
          缓存命中率; 62.5%; cache_hit_rate; 0.625
          显存占用; 7680 MiB; vram_gib; 7.5
          """)
  void aFigureInATableAndASentence(String name, String value, String column, double wanted) {
    Measure measure = Measure.parse(column).orElseThrow();
    texts(name, value)
        .forEach(
            (file, text) ->
                assertThat(figures(file, text))
                    .as(file)
                    .filteredOn(figure -> figure.measure().equals(measure))
                    .isNotEmpty()
                    .allSatisfy(
                        figure -> assertThat(figure.value()).isCloseTo(wanted, within(1e-9))));
  }

  /** The lines of the table that are marked for no place, a phrase at a time. */
  private static Stream<Arguments> unmarked(String sense, Predicate<String> value)
      throws IOException {
    return Files.readAllLines(Path.of("src/main/resources/dev/servelens/vocabulary/spellings.txt"))
        .stream()
        .filter(line -> line.startsWith(sense + " ") && !line.contains("@"))
        .map(line -> line.substring(sense.length() + 1).split(" = ", 2))
        .filter(line -> value.test(line[0]))
        .flatMap(
            line -> Stream.of(line[1].split(" \\| ")).map(phrase -> Arguments.of(phrase, line[0])));
  }

  static Stream<Arguments> settingSpellings() throws IOException {
    return unmarked("setting", Setting::isCanonical);
  }

  @ParameterizedTest
  @MethodSource("settingSpellings")
  void oneLineTeachesASettingToEveryReader(String phrase, String setting) {
    String value = setting.equals(Setting.GPU_MEMORY_UTILIZATION) ? "0.5" : "16";
    String dashed = phrase.replace(' ', '-');
    assertThat(settingsInText(phrase, value))
        .map(settings -> settings.text(setting).orElse(""))
        .containsOnly(value);
    // Only beside b512 is np16 llama.cpp's slots, and not a number of prompts.
    assertThat(Vocabulary.stated("b512_" + dashed + value).get(setting)).hasToString(value);
    assertThat(Vocabulary.flag("--" + dashed)).contains(setting);
  }

  static Stream<Arguments> timeSpellings() throws IOException {
    return unmarked("metric", name -> name.endsWith("_ms"));
  }

  @ParameterizedTest
  @MethodSource("timeSpellings")
  void oneLineTeachesAMetricToTablesAndProse(String phrase, String metric) {
    aFigureInATableAndASentence("P90 " + phrase, "0.25 s", metric + "_p90", 250);
  }

  static Stream<Arguments> loadSpellings() throws IOException {
    return unmarked("metric", Metric.GPU_UTIL.name()::equals);
  }

  @ParameterizedTest
  @MethodSource("loadSpellings")
  void oneLineTeachesAMetricToTelemetryToo(String phrase, String metric) {
    aFigureInATableAndASentence("mean " + phrase, "75%", metric, 0.75);
    assertThat(
            facts(
                GpuReading.class,
                "gpu.csv",
                "timestamp," + phrase + " (%)\n2026-03-01 10:00:00,75\n"))
        .map(GpuReading::util)
        .containsExactly(0.75);
  }

  @Test
  void gpuSamplesTakeTheSameAmountsAndNoTotalRow() {
    String samples = "timestamp,功耗 (W),显存占用\n2026-03-01 10:00:00,２５０．５,7 680 MiB\nTotal,250.5,\n";
    assertThat(facts(GpuReading.class, "gpu.csv", samples))
        .extracting(GpuReading::powerW, GpuReading::vramGib)
        .containsExactly(tuple(250.5, 7.5));
  }

  /** A CSV file, a Markdown table and a sentence, each with one more figure to make it a result. */
  private static Map<String, String> texts(String name, String value) {
    return Map.of(
        "table.csv", "\"%s\",total_tps\n\"%s\",123.4\n".formatted(name, value),
        "table.md", "| %s | total_tps |\n|---|---|\n| %s | 123.4 |\n".formatted(name, value),
        "sentence.md",
            "# Notes\n\n%s: %s, total token throughput 123.4 tok/s.\n".formatted(name, value));
  }

  private static List<Settings> settingsInText(String name, String value) {
    return texts(name, value).entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(
            file ->
                facts(BenchRun.class, file.getKey(), file.getValue()).stream()
                    .map(BenchRun::settings)
                    .findFirst()
                    .orElse(Settings.EMPTY))
        .toList();
  }

  private static List<Figure> figures(String file, String text) {
    return Stream.concat(
            facts(BenchRun.class, file, text).stream().flatMap(run -> run.figures().stream()),
            facts(Measurement.class, file, text).stream().map(Measurement::figure))
        .toList();
  }

  private static <T> List<T> facts(Class<T> type, String file, String text) {
    return Reading.read(Source.of(file, text), ReadOptions.DEFAULTS).stream()
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }
}
