package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.testing.Cells;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.RawRuns;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import smile.regression.LinearModel;
import tech.tablesaw.api.Row;
import tech.tablesaw.api.Table;

/**
 * Runs the cookbook's own cells, and holds each answer to arithmetic on the raw files or, for
 * models, to statsmodels and scikit-learn on the same 165 runs.
 */
class CookbookTest {
  private static final String TPS = "output_throughput";
  private static final String TTFT = "p90_ttft_ms";
  private static final Percentage EXACTLY = withinPercentage(1e-7);

  @TempDir static Path output;
  private static Map<String, Object> cells;
  private static RawRuns raw;

  @BeforeAll
  static void run() throws Exception {
    cells = Cells.of(Path.of("../notebooks/09-cookbook.ipynb"), output);
    raw = RawRuns.read();
  }

  private static Table table(String id) {
    return ((Result) cells.get(id)).table();
  }

  private static void eachRow(String id, int count, Consumer<Row> check) {
    assertThat(table(id).rowCount()).isEqualTo(count);
    table(id).forEach(check);
  }

  private static int whole(Row row, String column) {
    return (int) row.getNumber(column);
  }

  private static RawRuns point(Row row) {
    return raw.at(row.getString("config"), whole(row, "concurrency"));
  }

  private static RawRuns load(Row row) {
    return raw.where(run -> run.users() == whole(row, "concurrency"));
  }

  private static void isFastest(Row row, RawRuns among) {
    assertThat(point(row).all()).containsAll(among.highest(TPS).all());
    assertThat(row.getNumber("output_tps")).isCloseTo(among.highest(TPS).median(TPS), EXACTLY);
  }

  @Test
  void everyRecipeIsCheckedHere() {
    assertThat(cells)
        .containsOnlyKeys(
            "fastest grid within users speed-up scaling cache price energy noisy tiers estimate drop join tablesaw lines heat front ecdf box formula predict lasso smile extend check report"
                .split(" "));
  }

  @Test
  void findsTheFastestPoint() {
    eachRow("fastest", 1, row -> isFastest(row, raw));
    eachRow("drop", 1, row -> isFastest(row, raw.where(run -> !run.file().endsWith("r1.json"))));
    eachRow("tablesaw", 1, row -> isFastest(row, raw.where(run -> run.config().endsWith("np8"))));
    eachRow(
        "within",
        (int) raw.under(TTFT, 500).all().stream().map(RawRuns.Raw::users).distinct().count(),
        row -> isFastest(row, load(row).under(TTFT, 500)));
  }

  @Test
  void aPointsIntervalIsStudentsOnTheLogarithmsOfItsRepeats() {
    double[] logs = raw.highest(TPS).values("p99_ttft_ms").map(Math::log).toArray();
    double mean = Arrays.stream(logs).average().orElseThrow();
    double half =
        4.302652729911275
            * Math.sqrt(Arrays.stream(logs).map(log -> Math.pow(log - mean, 2)).sum() / 2 / 3);
    Estimate estimate = (Estimate) cells.get("estimate");

    assertThat(estimate.value()).isCloseTo(raw.highest(TPS).median("p99_ttft_ms"), EXACTLY);
    assertThat(estimate.low()).isCloseTo(Math.exp(mean - half), withinPercentage(1e-4));
    assertThat(estimate.high()).isCloseTo(Math.exp(mean + half), withinPercentage(1e-4));
    assertThat(estimate.unit()).isEqualTo("ms");
    assertThat(estimate.origins())
        .isNotEmpty()
        .allMatch(origin -> origin.contains("b2048-np32/c32-r"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 8, 16, 32})
  void pivots(int users) {
    eachRow(
        "grid",
        11,
        row ->
            assertThat(row.getNumber("" + users))
                .isCloseTo(raw.at(row.getString("config"), users).median(TPS), EXACTLY));
    eachRow(
        "scaling",
        11,
        row ->
            isRatio(
                row.getNumber("" + users),
                raw.at(row.getString("config"), users),
                raw.at(row.getString("config"), 1)));
  }

  private static void isRatio(double ratio, RawRuns point, RawRuns base) {
    assertThat(ratio).isCloseTo(point.median(TPS) / base.median(TPS), EXACTLY);
  }

  @Test
  void ratiosPairLikeWithLike() {
    eachRow(
        "speed-up",
        11,
        row ->
            isRatio(
                row.getNumber("output_tps_ratio"),
                raw.at(row.getString("config"), 32),
                raw.at("b64-np8", 32)));
    eachRow(
        "cache",
        5,
        row ->
            isRatio(
                row.getNumber("output_tps_ratio"),
                point(row),
                raw.at("b512-np32", whole(row, "concurrency"))));
    eachRow(
        "join",
        6,
        row -> {
          String config = row.getString("config").replace("after: ", "");
          if (config.endsWith("kvq8")) {
            assertThat(row.isMissing("output_tps_ratio")).as("no q8_0 cache before").isTrue();
          } else {
            isRatio(
                row.getNumber("output_tps_ratio"),
                raw.at(config, 32),
                raw.at(config.replace("np32", "np8"), 32));
          }
        });
  }

  @Test
  void findsTheMostUsersWithinALimit() {
    eachRow(
        "users",
        11,
        row ->
            assertThat(whole(row, "concurrency"))
                .isEqualTo(
                    raw.where(run -> run.config().equals(row.getString("config")))
                        .under(TTFT, 500)
                        .highest("max_concurrency")
                        .users()));
  }

  @Test
  void pricesTokens() {
    eachRow(
        "price",
        5,
        row ->
            assertThat(row.getNumber("price"))
                .isCloseTo(3.5e6 / 3600 / load(row).highest(TPS).median(TPS), EXACTLY));
  }

  @Test
  void findsTheLeastEnergy() throws IOException {
    Map<Double, Double> watts = new TreeMap<>();
    DateTimeFormatter clock = DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS");
    Files.readAllLines(Path.of(Fixtures.H200, "gpu.csv")).stream()
        .skip(1)
        .map(line -> line.split(", "))
        .forEach(
            fields ->
                watts.put(
                    LocalDateTime.parse(fields[0], clock).toInstant(ZoneOffset.UTC).toEpochMilli()
                        / 1e3,
                    Double.valueOf(fields[3].replace(" W", ""))));
    ToDoubleFunction<RawRuns.Raw> joules =
        run ->
            watts.entrySet().stream()
                    .filter(
                        each ->
                            each.getKey() >= run.get("benchmark_start_time_unix")
                                && each.getKey() <= run.get("benchmark_end_time_unix"))
                    .mapToDouble(Map.Entry::getValue)
                    .average()
                    .orElseThrow()
                / run.get(TPS);
    ToDoubleFunction<RawRuns> median =
        point -> RawRuns.percentile(point.all().stream().mapToDouble(joules), 50);
    RawRuns least = Collections.min(raw.points(), Comparator.comparingDouble(median));

    eachRow(
        "energy",
        1,
        row -> {
          assertThat(point(row)).isEqualTo(least);
          // The kit integrates up to the run's edges, where this takes the mean of the samples
          // inside.
          assertThat(row.getNumber("joules_per_output_token"))
              .isCloseTo(median.applyAsDouble(least), withinPercentage(2));
        });
  }

  @Test
  void summarisesGroups() {
    eachRow(
        "noisy",
        (int) raw.points().stream().filter(point -> point.variation(TPS) > 0.1).count(),
        row ->
            assertThat(row.getNumber("cv_output_tps"))
                .isGreaterThan(0.1)
                .isCloseTo(point(row).variation(TPS), EXACTLY));
    eachRow(
        "tiers",
        4,
        row ->
            assertThat(row.getNumber("mean_output_tps"))
                .isCloseTo(
                    load(row)
                        .where(
                            run -> run.budget() >= 512 == row.getString("budget").equals("large"))
                        .mean(TPS),
                    EXACTLY));
  }

  @Test
  void plotsTheMediansOfRepeats() {
    eachRow(
        "lines",
        25,
        row -> {
          RawRuns point = raw.at(row.getString("series"), whole(row, "concurrency"));
          assertThat(row.getNumber("output_tps")).isCloseTo(point.median(TPS), EXACTLY);
          assertThat(row.getNumber("ttft_ms_p90")).isCloseTo(point.median(TTFT), EXACTLY);
        });
    eachRow(
        "heat",
        25,
        row ->
            assertThat(row.getNumber("itl_ms_p99"))
                .isCloseTo(
                    raw.at(
                            "b" + whole(row, "max_num_batched_tokens") + "-np32",
                            whole(row, "concurrency"))
                        .median("p99_itl_ms"),
                    EXACTLY));
  }

  @Test
  void theFrontIsWhatNothingBeatsInBoth() {
    List<RawRuns> points = raw.points();
    eachRow(
        "front",
        55,
        row -> {
          RawRuns point = point(row);
          assertThat(row.getBoolean("on_front"))
              .isEqualTo(
                  points.stream()
                      .noneMatch(
                          other ->
                              other.median(TPS) > point.median(TPS)
                                  && other.median("p99_itl_ms") < point.median("p99_itl_ms")));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 50, 75, 99})
  void plotsSingleRequests(int rank) {
    eachRow(
        "ecdf",
        5,
        row ->
            assertThat(row.getNumber("p" + rank))
                .isCloseTo(
                    RawRuns.percentile(
                        raw.at(row.getString("config"), 32)
                            .requests("ttfts")
                            .mapToDouble(seconds -> 1e3 * seconds.asDouble()),
                        rank),
                    EXACTLY));
    eachRow(
        "box",
        11,
        row ->
            assertThat(row.getNumber("p" + rank))
                .isCloseTo(
                    RawRuns.percentile(
                        raw.at(row.getString("config"), 16)
                            .requests("itls")
                            .mapToDouble(
                                gaps ->
                                    1e3
                                        * IntStream.range(0, gaps.size())
                                            .mapToDouble(i -> gaps.get(i).asDouble())
                                            .sum()
                                        / 127),
                        rank),
                    EXACTLY));
  }

  @ParameterizedTest
  @CsvSource({
    "Intercept, 5.437966515737554, 0.16173880948558197, 5.118548288571806",
    "kv_cache_dtype[q8_0], -0.06942717315445439, 0.05834814170861819, -0.18465900923795212",
    "log(max_num_batched_tokens), 0.06212532536030022, 0.02771011841341757, 0.007400569277835008",
    "log(concurrency), -0.09552086337415779, 0.07094868743356171, -0.23563753686670785",
    "log(max_num_batched_tokens):log(concurrency), 0.06932144730984979, 0.012132054869698988, 0.045361833221665974"
  })
  void fitsAsStatsmodelsDoes(String term, double estimate, double error, double low) {
    Table terms = ((Fit) cells.get("formula")).terms();
    Row row = terms.row(terms.stringColumn("term").indexOf(term));

    assertThat(row.getNumber("estimate")).isCloseTo(estimate, EXACTLY);
    assertThat(row.getNumber("std_error")).isCloseTo(error, EXACTLY);
    assertThat(row.getNumber("low")).isCloseTo(low, within(1e-8));
  }

  @Test
  void predictsAsStatsmodelsDoes() {
    Row row = ((Table) cells.get("predict")).row(0);

    assertThat(row.getNumber("predicted")).isCloseTo(1028.6209698531486, EXACTLY);
    assertThat(row.getNumber("low")).isCloseTo(720.1226021072506, EXACTLY);
    assertThat(row.getNumber("high")).isCloseTo(1469.2791151471886, EXACTLY);
  }

  @Test
  void theLassoIsScikitLearnsAndSmileCanBeCalledDirectly() {
    assertThat(
            table("lasso").doubleColumn("estimate").inRange(1, 4).asList().stream()
                .mapToDouble(each -> each)
                .toArray())
        .containsExactly(new double[] {0.18099375, 0.2892781, 0.00255496}, within(1e-6));
    assertThat(((LinearModel) cells.get("smile")).coefficients())
        .containsExactly(new double[] {0.4174220704478029, 0.13907271385958925}, within(1e-10));
  }

  private static double buffer(String config) {
    try (BufferedReader log =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(
                    Files.newInputStream(Path.of(Fixtures.H200, config, "server.log.gz"))),
                StandardCharsets.UTF_8))) {
      return log.lines()
          .filter(line -> line.contains("CUDA0 compute buffer size ="))
          .mapToDouble(line -> Double.parseDouble(line.replaceAll(".*= *| MiB.*", "")))
          .reduce((first, last) -> last)
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void followsTheUsersOwnRules() {
    eachRow(
        "extend",
        5,
        row ->
            assertThat(row.getNumber("8"))
                .isEqualTo(buffer("b" + whole(row, "max_num_batched_tokens") + "-np8")));
    assertThat(String.join("; ", table("check").stringColumn("run").asList()).split("; "))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            raw.where(run -> run.get("mean_tpot_ms") > 20).all().stream()
                .map(run -> run.config() + "/" + run.file() + "#1")
                .toList());
  }

  @Test
  void handsTheAnswerOn() throws IOException {
    RawRuns best = raw.under(TTFT, 500).highest(TPS);

    assertThat(output.resolve("cookbook/report.md"))
        .content(StandardCharsets.UTF_8)
        .contains(
            best.config(), String.format(Locale.ROOT, "%,.0f", best.median(TPS)), "九成首 Token");
    try (Workbook book =
        WorkbookFactory.create(output.resolve("throughput.xlsx").toFile(), null, true)) {
      assertThat(book.getSheetAt(0).getLastRowNum()).isGreaterThanOrEqualTo(11);
    }
  }
}
