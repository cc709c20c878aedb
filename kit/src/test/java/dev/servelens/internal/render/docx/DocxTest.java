package dev.servelens.internal.render.docx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.layout.Paper;
import dev.servelens.internal.vocabulary.Message;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFTable;
import org.apache.poi.xwpf.usermodel.XWPFTableCell;
import org.junit.jupiter.api.Test;

class DocxTest {
  private static byte[] docx(Document document, List<Words> languages) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Docx.write(document, languages, out);
    return out.toByteArray();
  }

  private static XWPFDocument opened(Document document, List<Words> languages) throws IOException {
    return new XWPFDocument(new ByteArrayInputStream(docx(document, languages)));
  }

  private static List<String> row(XWPFTable table, int row) {
    return table.getRow(row).getTableCells().stream().map(XWPFTableCell::getText).toList();
  }

  @Test
  void hasRealHeadingsListsAndTablesAndAPageForEachDecision() throws IOException {
    try (XWPFDocument file = opened(Documents.decision(2), Documents.BOTH)) {
      assertThat(file.getParagraphs())
          .filteredOn(XWPFParagraph::isPageBreak)
          .extracting(XWPFParagraph::getStyle, XWPFParagraph::getText)
          .containsExactly(
              tuple("Heading1", "Model"), tuple("Title", "Token budget"), tuple("Heading1", "模型"));
      assertThat(file.getParagraphs())
          .allMatch(each -> file.getStyles().styleExist(each.getStyle()));
      assertThat(row(file.getTableArray(0), 0)).containsExactly("Question", Documents.AWKWARD);
      assertThat(file.getTableArray(1).getRow(0).getCell(1).getParagraphs())
          .extracting(XWPFParagraph::getStyle)
          .containsExactly("ListBullet", "ListBullet");
      assertThat(file.getTables())
          .extracting(table -> row(table, 0))
          .contains(List.of("Reviewer", "Date", "Signature"), List.of("评审人", "日期", "签字"));
      assertThat(file.getParagraphs())
          .extracting(XWPFParagraph::getText)
          .anyMatch(text -> text.contains("report.html"))
          .doesNotContain("folded away");
      assertThat(file.getAllPictures()).hasSize(2);
      assertThat(file.getFooterArray(0).getParagraphArray(0).getCTP().xmlText())
          .contains("\"PAGE\"");
    }
  }

  @Test
  void aWideTableIsPartedAndEachPartNamesItsRows() throws IOException {
    try (XWPFDocument file = opened(Document.of(Documents.wide(3, 24)), List.of(Words.ENGLISH))) {
      List<String> rest = new ArrayList<>();
      for (XWPFTable part : file.getTables()) {
        List<String> last = row(part, 3);
        assertThat(last).startsWith("3", "1002000");
        assertThat(part.getWidth()).isLessThanOrEqualTo((int) (20 * Paper.WIDTH));
        rest.addAll(last.subList(2, last.size()));
      }
      assertThat(rest)
          .isEqualTo(
              IntStream.range(1, 24)
                  .mapToObj(n -> String.format(Locale.ROOT, "1002%03d", n))
                  .toList());
    }
  }

  @Test
  void keepsAnyCharacterAndLineButNoControlCode() throws IOException {
    Document odd = Document.of(Message.verbatim("Title"), new Block.Code("體 ✅\n  a\0b"));
    try (XWPFDocument file = opened(odd, List.of(Words.ENGLISH))) {
      assertThat(file.getParagraphArray(1).getText()).isEqualTo("體 ✅\n  a\uFFFDb");
    }
  }

  @Test
  void givesTheSameBytesAgain() throws IOException {
    assertThat(docx(Documents.everything(), List.of(Words.CHINESE)))
        .isEqualTo(docx(Documents.everything(), List.of(Words.CHINESE)));
  }
}
