package dev.servelens.internal.render.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.render.Pages;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.text.PDFTextStripperByArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PdfTest {
  private static byte[] pdf(Document document, List<Words> languages) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Pdf.write(document, languages, out);
    return out.toByteArray();
  }

  private static Document saying(String text) {
    return Document.of(Message.verbatim("Title"), new Block.Paragraph(Message.verbatim(text)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 30})
  void eachLanguageOpensWithItsDecisionAloneOnAPage(int sentences) throws IOException {
    List<String> pages = Pages.of(pdf(Documents.decision(sentences), Documents.BOTH));
    assertThat(pages).hasSize(4);
    assertThat(pages.get(0))
        .contains(Documents.AWKWARD, "1,416")
        .endsWith("Reviewer Date Signature 1 / 4");
    assertThat(pages.get(1))
        .startsWith("Model")
        .contains("report.html")
        .doesNotContain("folded away");
    assertThat(pages.get(2)).contains("应采用哪个配置").endsWith("评审人 日期 签字 3 / 4");
  }

  @Test
  void everyCellOfAWideTableIsWithinTheMargins() throws IOException {
    StringBuilder inside = new StringBuilder();
    try (PDDocument file =
        Loader.loadPDF(pdf(Document.of(Documents.wide(60, 24)), List.of(Words.ENGLISH)))) {
      for (int page = 0; page < file.getNumberOfPages(); page++) {
        PDFTextStripperByArea reader = new PDFTextStripperByArea();
        reader.addRegion("inside", new Rectangle(45, 45, 504, 752));
        reader.extractRegions(file.getPage(page));
        inside.append(reader.getTextForRegion("inside"));
      }
    }
    Stream<String> cells =
        IntStream.range(0, 60 * 24)
            .mapToObj(n -> String.format(Locale.ROOT, "1%03d%03d", n / 24, n % 24));
    assertThat(Set.copyOf(List.of(inside.toString().split("\\s+")))).containsAll(cells.toList());
  }

  @Test
  void aCharacterThatTheFontLacksIsSpeltOutAndExplained() throws IOException {
    assertThat(Pages.of(pdf(saying("吞吐量 體 ✅"), List.of(Words.ENGLISH))).get(0))
        .contains("吞吐量 [U+9AD4] [U+2705 white heavy check mark]", "Unicode number")
        .doesNotContain("#");
    assertThat(Pages.of(pdf(saying("吞吐量 ≤ 5 µs"), List.of(Words.ENGLISH))))
        .containsExactly("Title 吞吐量 ≤ 5 µs 1 / 1");
  }

  @Test
  void drawsEveryChartAndGivesTheSameBytesAgain() throws IOException {
    byte[] first = pdf(Documents.everything(), List.of(Words.CHINESE));
    assertThat(pdf(Documents.everything(), List.of(Words.CHINESE))).isEqualTo(first);
    assertThat(new String(first, StandardCharsets.ISO_8859_1).split("/Subtype /Image", -1))
        .hasSizeGreaterThan(Block.charts(Documents.everything().blocks()).size());
  }

  @Test
  void asksForNoFontOfTheMachine() throws IOException {
    List<Object> asked = new ArrayList<>();
    FontMapper usual = FontMappers.instance();
    FontMapper watched =
        (FontMapper)
            Proxy.newProxyInstance(
                FontMapper.class.getClassLoader(),
                new Class<?>[] {FontMapper.class},
                (proxy, method, arguments) -> {
                  asked.add(arguments[0]);
                  return method.invoke(usual, arguments);
                });
    FontMappers.set(watched);
    try {
      pdf(saying("text"), Documents.BOTH);
      assertThat(asked).isEmpty();
      assertThat(FontMappers.instance() == watched).isTrue();
    } finally {
      FontMappers.set(usual);
    }
  }
}
