package dev.servelens.internal.render.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.cli.Main;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jfree.chart.plot.XYPlot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartsTest {
  private static Layout layout(Chart chart, Words words, int width) {
    return Layout.of(chart, Palette.of(Document.of(chart)), words, width);
  }

  private static String html(Chart chart, Words words) {
    SvgCharts svg = new SvgCharts(Document.of(chart), origins -> "");
    return svg.html(chart, words) + svg.definitions();
  }

  /** The texts that a wide page shows. */
  private static List<String> texts(Chart chart) {
    String wide = html(chart, Words.ENGLISH).replaceAll("(?s)<svg class=\"narrow\".*?</svg>", "");
    return Pattern.compile(">([^<>]+)</(?:text|small)>")
        .matcher(wide)
        .results()
        .map(text -> text.group(1))
        .toList();
  }

  private static BufferedImage image(Chart chart) throws IOException {
    return ImageIO.read(
        new ByteArrayInputStream(
            Png.of(chart, Palette.of(Document.of(chart)), Words.CHINESE).bytes()));
  }

  private static long pixels(BufferedImage image, int rgb) {
    return Arrays.stream(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .filter(pixel -> (pixel & 0xffffff) == rgb)
        .count();
  }

  private static Chart.Series line(String name) {
    return Documents.curve(name, Chart.Style.LINE, 100);
  }

  @Test
  void axesHaveUnitsAndLegendsNameEverySeries() {
    assertThat(texts(Documents.curves()))
        .contains("Output throughput (tok/s)", "Concurrency", "budget 256", "target", "failed")
        .containsOnlyOnce("budget 1024");
    assertThat(texts(Documents.overTime())).contains("time (UTC, from 2031-03-04)", "waiting");
    assertThat(texts(Documents.heatmap()))
        .contains("×", "(120)", "960", "(in brackets): predicted, not measured");
    assertThat(texts(Documents.bars())).contains("+42%", "-12%");
  }

  @Test
  void aFailureIsMarkedInThePanelAsWellAsTheLegend() throws IOException {
    BufferedImage image = image(Documents.curves());
    BufferedImage foot =
        image.getSubimage(
            image.getWidth() * 3 / 4,
            image.getHeight() * 3 / 4,
            image.getWidth() / 4,
            image.getHeight() / 4);
    assertThat(pixels(foot, Pen.PLAIN.rgb(Chart.Style.FAILED))).isGreaterThan(20);
  }

  @Test
  void aSeriesKeepsItsColourAndNeverSharesItWithANeighbour() {
    List<Block> charts =
        Stream.of(List.of("a", "b"), List.of("c", "d"), List.of("d", "a", "c"))
            .<Block>map(
                names ->
                    new Block.Picture(
                        Documents.plot(
                            Documents.LOAD, names.stream().map(ChartsTest::line).toList())))
            .toList();
    Palette palette = Palette.of(new Document(Message.verbatim("t"), charts, List.of(), List.of()));
    assertThat(
            Stream.of("a", "c", "d")
                .map(name -> palette.pen(Message.verbatim(name)).rgb(Chart.Style.LINE)))
        .doesNotHaveDuplicates();
    assertThat(palette.pen(Message.verbatim("a"))).isNotEqualTo(palette.pen(Message.verbatim("b")));
  }

  @Test
  void twentyLinesBecomePanelsOnOneScale() {
    List<Drawing> panels = layout(Documents.crowd(20), Words.ENGLISH, Layout.WIDE).panels();
    List<XYPlot> plots = panels.stream().map(panel -> panel.chart().getXYPlot()).toList();
    assertThat(plots).extracting(XYPlot::getDatasetCount).containsExactly(5, 5, 5, 5);
    assertThat(plots)
        .extracting(plot -> plot.getRangeAxis().getRange())
        .containsOnly(plots.get(0).getRangeAxis().getRange());
    assertThat(texts(Documents.crowd(120))).contains("2 more panels are not drawn.");
  }

  @Test
  void thinningKeepsThePeakTheTroughAndTheGap() {
    Chart.Series samples = Documents.samples(Message.verbatim("s"), 20_000);
    List<Chart.Dot> kept = Thinning.of(samples, Chart.Scale.TIME, 200);
    double trough =
        IntStream.range(0, 20_000)
            .mapToDouble(i -> 900 + 500 * Math.sin(i / 90.0) + i % 7 * 30)
            .min()
            .orElseThrow();
    assertThat(kept)
        .hasSizeLessThan(410)
        .extracting(Chart.Dot::y)
        .contains(5000.0, trough)
        .containsOnlyOnce(Double.NaN);
  }

  @Test
  void textStaysInsideItsChartInBothLanguagesAndWidths() {
    Pattern drawing =
        Pattern.compile("(?s)<svg class=\"\\w+\" width=\"(\\d+)\" height=\"(\\d+)\".*?</svg>");
    Pattern label = Pattern.compile("<text x='([^']+)' y='([^']+)'[^>]*>([^<]*)<");
    for (Chart chart : Block.charts(Documents.everything().blocks())) {
      for (Words words : Words.values()) {
        assertThat(drawing.matcher(html(chart, words)).results())
            .isNotEmpty()
            .allSatisfy(
                svg ->
                    assertThat(label.matcher(svg.group()).results())
                        .isNotEmpty()
                        .allSatisfy(
                            text -> {
                              double room =
                                  Double.parseDouble(svg.group(1))
                                      - Ink.TEXT.width(text.group(3).replaceAll("&\\w+;", "<"));
                              assertThat(Double.valueOf(text.group(1)))
                                  .as(text.group())
                                  .isBetween(-0.5, room + 0.5);
                              assertThat(Double.valueOf(text.group(2)))
                                  .as(text.group())
                                  .isBetween(8.0, Double.valueOf(svg.group(2)));
                            }));
      }
    }
  }

  @Test
  void aChartIsDrawnOnAMachineWithoutFonts(@TempDir Path folder) throws Exception {
    Path results =
        Fixtures.write(folder, "sweep.csv", "concurrency,output_tps\n1,80\n4,290\n16,850\n");
    ProcessBuilder report =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.awt.headless=true",
            "-Duser.home=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "report",
            results.toString(),
            "-o",
            folder.resolve("bare").toString());
    report
        .environment()
        .put("FONTCONFIG_FILE", Fixtures.write(folder, "fonts.conf", "<fontconfig/>").toString());
    Process process = report.redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    Fixtures.cli("report", results, "-o", folder.resolve("usual"));
    for (String name : List.of("report.html", "report-charts/chart-1-zh.png")) {
      assertThat(folder.resolve("bare").resolve(name))
          .hasSameBinaryContentAs(folder.resolve("usual").resolve(name));
    }
  }

  @ParameterizedTest
  @ValueSource(
      doubles = {
        0,
        -3,
        1e-300,
        1e300,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
      })
  void anyValueCanBeDrawn(double odd) {
    for (Chart.Scale scale : Chart.Scale.values()) {
      Chart.Axis axis = new Chart.Axis(Message.verbatim("v"), Unit.MS, scale);
      for (List<Chart.Dot> dots :
          List.of(
              List.of(Chart.Dot.at(odd, odd)),
              List.of(new Chart.Dot(odd, 1, odd, odd), Chart.Dot.at(2, odd)))) {
        List<Chart.Series> series =
            Arrays.stream(Chart.Style.values())
                .map(style -> new Chart.Series(Message.verbatim("s"), style, dots))
                .toList();
        for (Chart chart :
            List.of(
                new Chart.Plot(axis.label(), axis, List.of(new Chart.Facet(null, axis, series))),
                new Chart.Bars(
                    axis.label(),
                    axis,
                    1,
                    List.of(new Chart.Bar(axis.label(), odd, odd, 2, Tone.BAD))),
                new Chart.Heatmap(
                    axis.label(),
                    axis,
                    axis,
                    axis,
                    List.of(new Chart.Tile(odd, odd, odd, true))))) {
          assertThat(html(chart, Words.ENGLISH))
              .contains("<svg")
              .doesNotContain("NaN", "Infinity", "922337203685477");
        }
      }
    }
  }

  @Test
  void aChartWithoutPointsSaysSo() {
    assertThat(texts(Documents.plot(Documents.LOAD, List.of())))
        .containsExactly("No data to draw.");
  }

  @Test
  void aLongNameKeepsItsEnd() {
    assertThat(Ink.TEXT.wrap("x".repeat(500) + " seqs=64", 200, 2))
        .hasLineCount(2)
        .contains("…")
        .endsWith("seqs=64");
  }

  @Test
  void theFontHasEveryChineseCharacterOfOurMessages() throws IOException {
    try (Stream<Path> bundles = Files.list(Path.of("src/main/resources/dev/servelens/messages"))) {
      for (Path bundle : bundles.toList()) {
        assertThat(
                Files.readString(bundle)
                    .codePoints()
                    .filter(point -> point >= 0x3000 && !Typeface.font().canDisplay(point))
                    .mapToObj(Character::toString))
            .as("%s", bundle)
            .isEmpty();
      }
    }
  }
}
