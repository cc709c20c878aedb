package dev.servelens.internal.render.docx;

import dev.servelens.internal.render.layout.Paper;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import org.apache.poi.wp.usermodel.HeaderFooterType;
import org.apache.poi.xwpf.usermodel.XWPFAbstractNum;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFNumbering;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.xmlbeans.XmlCursor;
import org.apache.xmlbeans.XmlException;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTAbstractNum;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTPageMar;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTPageSz;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTSectPr;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTSettings;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTSimpleField;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.NumberingDocument;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.StylesDocument;

/** What every Word file starts with: styles, a bullet, the page and its number. */
final class WordTemplate {
  static final String NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

  private static final double A4_WIDTH = 595.3;
  private static final double A4_HEIGHT = 841.9;
  private static final double MARGIN = (A4_WIDTH - Paper.WIDTH) / 2;

  private WordTemplate() {}

  static void applyTo(XWPFDocument file) throws IOException {
    try (InputStream styles = WordTemplate.class.getResourceAsStream("styles.xml");
        InputStream lists = WordTemplate.class.getResourceAsStream("numbering.xml")) {
      file.createStyles().setStyles(StylesDocument.Factory.parse(styles).getStyles());
      CTAbstractNum bullet =
          NumberingDocument.Factory.parse(lists).getNumbering().getAbstractNumArray(0);
      XWPFNumbering numbering = file.createNumbering();
      numbering.addNum(numbering.addAbstractNum(new XWPFAbstractNum(bullet, numbering)));
    } catch (XmlException e) {
      throw new IllegalStateException("the shipped template cannot be read", e);
    }
    settings(file.getSettings().getCTSettings());
    XWPFParagraph footer = file.createFooter(HeaderFooterType.DEFAULT).createParagraph();
    footer.setStyle("Footer");
    field(footer, "PAGE");
    footer.createRun().setText(" / ");
    field(footer, "NUMPAGES");
    page(file.getDocument().getBody().getSectPr());
  }

  /** Word measures in twentieths of a point. */
  static BigInteger twips(double points) {
    return BigInteger.valueOf(Math.round(points * 20));
  }

  private static void field(XWPFParagraph paragraph, String name) {
    CTSimpleField field = paragraph.getCTP().addNewFldSimple();
    field.setInstr(name);
    field.addNewR().addNewT().setStringValue("1");
  }

  private static void page(CTSectPr section) {
    CTPageSz size = section.addNewPgSz();
    size.setW(twips(A4_WIDTH));
    size.setH(twips(A4_HEIGHT));
    CTPageMar margins = section.addNewPgMar();
    margins.setTop(twips(MARGIN));
    margins.setBottom(twips(MARGIN));
    margins.setLeft(twips(MARGIN));
    margins.setRight(twips(MARGIN));
    margins.setHeader(twips(MARGIN / 2));
    margins.setFooter(twips(MARGIN / 2));
    margins.setGutter(BigInteger.ZERO);
  }

  /** Without a version Word opens it in compatibility mode, where comments have no replies. */
  private static void settings(CTSettings settings) {
    try (XmlCursor cursor = settings.newCursor()) {
      cursor.toEndToken();
      cursor.insertElement("embedTrueTypeFonts", NAMESPACE);
      cursor.insertElement("saveSubsetFonts", NAMESPACE);
      cursor.beginElement("compat", NAMESPACE);
      cursor.beginElement("compatSetting", NAMESPACE);
      cursor.insertAttributeWithValue("name", NAMESPACE, "compatibilityMode");
      cursor.insertAttributeWithValue("uri", NAMESPACE, "http://schemas.microsoft.com/office/word");
      cursor.insertAttributeWithValue("val", NAMESPACE, "15");
    }
  }
}
