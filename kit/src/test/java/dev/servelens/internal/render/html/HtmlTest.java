package dev.servelens.internal.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rewriter;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlTest {
  private static final String PAGE = Html.page(Documents.everything(), Documents.BOTH);

  private static String english(Rows rows) {
    return Html.page(Document.of(rows), List.of(Words.ENGLISH));
  }

  private static Rows counting(int size) {
    return Rows.of("n", Message.of("vocab.runs"), IntStream.range(0, size).boxed().toList())
        .add(Column.integer("line", "vocab.line"), n -> n)
        .add(Column.text("run", "vocab.run"), n -> "r" + n)
        .add(Column.setting("engine"), n -> n < size - 1 ? "vllm" : "sglang")
        .build();
  }

  @Test
  void usersTextNeverBecomesMarkup() {
    for (String html : List.of(PAGE, Html.fragment(Documents.everything(), Documents.BOTH))) {
      assertThat(html).doesNotContain("<img src=x", "href=\"javascript:", "</svg></script>");
      assertThat(html).contains("&lt;img src=x onerror=alert(1)&gt;");
    }
    assertThat(PAGE).contains("href=\"javascript%3Aupdate%202.html\"");
  }

  @Test
  void namesNoAddressAndIsKnownAsOurOwn() throws IOException {
    assertThat(PAGE).doesNotContain("http://", "https://");
    assertThat(OwnOutput.isMarked(Source.of("copy.html", PAGE.getBytes(StandardCharsets.UTF_8))))
        .isTrue();
  }

  @Test
  void rewritingReachesTheOriginsOfPoints() {
    Document redacted =
        new Rewriter(text -> text.replace("sweep", "hidden"))
            .document(Document.of(Documents.curves()));
    assertThat(Html.page(redacted, Documents.BOTH))
        .contains("hidden.csv")
        .doesNotContain("sweep.csv");
  }

  @Test
  void threadsGiveTheSamePage() {
    assertThat(
            IntStream.range(0, 4)
                .parallel()
                .mapToObj(i -> Html.page(Documents.everything(), Documents.BOTH)))
        .containsOnly(PAGE);
  }

  @Test
  void roundsFiguresAndMovesConstantColumnsToTheCaption() {
    assertThat(english(Documents.trials()))
        .contains("In every row: engine vllm.", ">1,416</td>", ">80.1</td>", ">+25%</td>")
        .doesNotContain(">Engine<", "Input throughput", "type=\"radio\"");
  }

  @Test
  void cutsALongTableAndDoesNotCallAColumnConstantThatVariesLater() {
    String html = english(counting(5000));
    assertThat(html).contains(">Engine<", ">r249<").doesNotContain(">r250<");
    assertThat(html.replaceAll("<[^>]*+>", "")).contains("Showing the first 250 of 5,000 rows");
  }

  @Test
  void storesAChartsMarksOnceForBothLanguages() {
    Document chart = Document.of(Documents.curves());
    String one = Html.page(chart, List.of(Words.ENGLISH));
    assertThat(Html.page(chart, Documents.BOTH).split("<g id=\"marks", -1))
        .hasSameSizeAs(one.split("<g id=\"marks", -1))
        .hasSizeGreaterThan(2);
  }

  @Test
  void aFragmentSurvivesTheStrippingOfScriptsAndSvg() {
    assertThat(Html.fragment(Documents.everything(), List.of(Words.CHINESE)))
        .contains("src=\"data:image/png;base64,", "输出吞吐量", "title=\"runs/a b.json:250\"")
        .doesNotContain("<script", "<svg");
  }

  @Test
  void aPageFoldsTheAppendixAndACellLeavesItOut() {
    Document report = Documents.decision(2);
    assertThat(Html.page(report, Documents.BOTH))
        .contains("<details id=\"log\">", "href=\"#log-zh\"", "folded away", "<span>签字</span>");
    assertThat(Html.fragment(report, Documents.BOTH))
        .contains("<dt>Question</dt>")
        .doesNotContain("folded away", "Signature");
  }

  @ParameterizedTest
  @CsvSource({"8, '>(7,000)<', (in brackets)", "30, >•<, • predicted"})
  void aHeatMapShowsAPredictedValueOrMarksItButNeverEmptyBrackets(
      int across, String cell, String key) {
    List<Chart.Tile> tiles =
        IntStream.rangeClosed(1, across)
            .mapToObj(x -> new Chart.Tile(x, 1, 1000.0 * x, x < 3))
            .toList();
    Chart map =
        new Chart.Heatmap(
            Message.of("vocab.config"), Documents.LOAD, Documents.LOAD, Documents.SPEED, tiles);
    String page = Html.page(Document.of(map), List.of(Words.ENGLISH));
    String onAPhone = page.substring(page.indexOf("<svg class=\"narrow\""));
    assertThat(onAPhone).contains(cell, key).doesNotContain(">( )<");
  }
}
