package dev.servelens;

import static dev.servelens.internal.testing.Sweep.numbers;
import static dev.servelens.internal.testing.Sweep.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Sweep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jfree.data.xy.XYDataset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

class PlotTest {
  @TempDir Path folder;
  private Study study;

  @BeforeEach
  void read() {
    study = Sweep.read(folder.resolve("in"));
  }

  private String svg(Plot plot) throws Exception {
    Path file = plot.save(folder.resolve("plot.svg").toString());
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(file.toFile())
        .getDocumentElement()
        .getTextContent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"line", "scatter", "bar", "box", "histogram", "ecdf", "heatmap", "pareto"})
  void everyKindIsSavedAsSvgAndPngOfAStudyAndOfATable(String kind) throws Exception {
    for (Plot blank : List.of(study.plot(), Plot.of(study.runs()))) {
      Plot plot =
          switch (kind) {
            case "line" -> blank.line().x("concurrency").y("output_tps").colour("config").logX();
            case "scatter" ->
                blank.scatter().x("ttft_ms_p90").y("output_tps").facet("config").logY();
            case "bar" -> blank.bar().x("config").y("output_tps").colour("concurrency");
            case "box" -> blank.box().x("config").y("output_tps");
            case "histogram" -> blank.histogram(4).x("output_tps");
            case "ecdf" -> blank.ecdf().x("output_tps").colour("config");
            case "heatmap" -> blank.x("concurrency").y("config").heatmap("output_tps");
            default -> blank.pareto().x("ttft_ms_p90").y("output_tps").labels("config");
          };
      assertThat(svg(plot)).containsIgnoringCase("output throughput").contains("tok/s");
      assertThat(ImageIO.read(plot.save(folder.resolve("plot.png").toString()).toFile()).getWidth())
          .isGreaterThan(400);
    }
  }

  @Test
  void pointsThatDifferInWhatIsNotNamedAreNeverAveraged() {
    Plot plot = study.plot().x("concurrency").y("output_tps");

    assertThat(numbers(plot, "output_tps"))
        .containsExactly(100.0, 400.0, 1600.0, 150.0, 600.0, 2400.0);
    assertThat(numbers(plot, "output_tps_low"))
        .isEqualTo(numbers(study.summarise(), "output_tps_low"));
  }

  @Test
  void unlessToldItDrawsLinesWhereMostPointsLieOnOneAndElseBars() {
    Fixtures.write(
        folder,
        "few/runs.csv",
        "tp,concurrency,output_tps\n1,4,90\n1,8,170\n2,8,260\n4,8,410\n8,8,530\n");

    assertThat(study.plot().toString()).contains("against concurrency");
    assertThat(Servelens.read(folder.resolve("few").toString()).plot().toString())
        .contains("by configuration");
  }

  @Test
  void aTablesRowsAtOneXAreDrawnAsTheirMedianAndSaySo() {
    Plot plot =
        Plot.of(
                Table.create(
                    "t", IntColumn.create("a", 1, 1, 1, 2), DoubleColumn.create("b", 1, 2, 9, 4)))
            .line()
            .x("a")
            .y("b");

    assertThat(numbers(plot, "b")).containsExactly(2.0, 4.0);
    assertThat(plot.toString()).contains("drawn as their median");
  }

  @Test
  void theFrontFollowsEachMetricsDirection() {
    Table points = study.plot().pareto().x("ttft_ms_p90").y("output_tps").table();

    assertThat(points.booleanColumn("on_front").countTrue()).isEqualTo(6);
    assertThat(
            study
                .plot()
                .pareto(true, true)
                .x("ttft_ms_p90")
                .y("output_tps")
                .table()
                .booleanColumn("on_front")
                .countTrue())
        .isEqualTo(1);
    assertThatThrownBy(
            () ->
                Plot.of(Table.create("t", IntColumn.create("a", 1, 2), IntColumn.create("b", 1, 2)))
                    .pareto()
                    .x("a")
                    .y("b")
                    .table())
        .hasMessageContaining("pareto(false, true)");
  }

  @Test
  void aTimelineShowsEveryStartAndKeepsItsGaps() {
    StringBuilder log = new StringBuilder();
    for (int hour : new int[] {10, 11}) {
      log.append("INFO 05-01 " + hour + ":00:00 [api_server.py:1] vLLM API server version 0.9.0\n");
      for (String time : "01:00 01:10 01:20 01:30 30:00 30:10 30:20".split(" ")) {
        log.append(
            "INFO 05-01 "
                + hour
                + ":"
                + time
                + " [loggers.py:1] Engine 000: Avg prompt throughput: 1.0 tokens/s, Avg generation throughput: "
                + hour
                + ".0 tokens/s, Running: 3 reqs, Waiting: 0 reqs, GPU KV cache usage: 1.0%\n");
      }
    }
    Plot plot =
        Servelens.read(Fixtures.write(folder, "server.log", log.toString()).toString())
            .plot()
            .timeline()
            .y("output_tps");
    var drawn = plot.toJFreeCharts(Language.ENGLISH).get(0).getXYPlot();
    List<Double> heights = new ArrayList<>();
    for (XYDataset lines : drawn.getDatasets().values()) {
      for (int line = 0; line < lines.getSeriesCount(); line++) {
        for (int i = 0; i < lines.getItemCount(line); i++) {
          heights.add(lines.getYValue(line, i));
        }
      }
    }

    assertThat(heights)
        .containsExactly(
            10.0,
            10.0,
            10.0,
            10.0,
            Double.NaN,
            10.0,
            10.0,
            10.0,
            11.0,
            11.0,
            11.0,
            11.0,
            Double.NaN,
            11.0,
            11.0,
            11.0);
  }

  @Test
  void nothingAskedForIsSilentlyDropped() {
    Plot line = study.plot().x("concurrency").y("output_tps");

    assertThatThrownBy(() -> line.bar().logY().table()).hasMessageContaining("no use for");
    assertThatThrownBy(() -> line.limit("ttft_ms_p90<5").table())
        .hasMessageContaining("must set a number on");
    assertThatThrownBy(() -> line.colour("confg").table()).hasMessageContaining("config");
    assertThatThrownBy(() -> line.save(folder.resolve("a.gif").toString()))
        .hasMessageContaining("must end in");
    assertThat(
            study
                .derive("odd", "1 / (concurrency - 1)")
                .plot()
                .x("concurrency")
                .y("odd")
                .warnings(Language.ENGLISH))
        .anyMatch(text -> text.contains("2 points lack"));
  }

  @Test
  void usersTextStaysText() throws Exception {
    String hostile = "<script>&\"</svg>";

    assertThat(
            svg(
                study
                    .rename("small", hostile)
                    .plot()
                    .x("concurrency")
                    .y("output_tps")
                    .title(hostile + "!")))
        .contains(hostile + "!");
    assertThat(
            texts(
                study
                    .rename("small", hostile)
                    .plot()
                    .x("concurrency")
                    .y("output_tps")
                    .colour("config"),
                "config"))
        .contains(hostile);
  }

  @ParameterizedTest
  @ValueSource(strings = {"svg", "png", "xlsx", "html", "md"})
  void replacesItsOwnFileAndNoOther(String type) {
    Path theirs = Fixtures.write(folder, "theirs." + type, "by hand");
    Path own = study.plot().save(folder.resolve("own." + type).toString());

    assertThat(study.plot().logX().save(own.toString())).isEqualTo(own);
    assertThatThrownBy(() -> study.plot().save(theirs.toString()))
        .isInstanceOf(ServelensException.class)
        .hasMessageContaining("theirs." + type);
    assertThat(theirs).hasContent("by hand");
  }

  @ParameterizedTest
  @ValueSource(strings = {"svg", "xlsx", "html", "md"})
  void whatIsSavedBesideTheRunsIsNotReadAsMoreRuns(String type) {
    study.plot().save(folder.resolve("in/plot." + type).toString());
    if (!type.equals("svg")) {
      Servelens.save(study.runs(), folder.resolve("in/table." + type).toString());
    }

    assertThat(Servelens.read(folder.resolve("in").toString()).listRuns()).hasSize(18);
  }
}
