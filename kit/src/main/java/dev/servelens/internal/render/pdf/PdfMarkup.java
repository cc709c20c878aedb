package dev.servelens.internal.render.pdf;

import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Typeface;
import dev.servelens.internal.render.layout.Paper;
import dev.servelens.internal.render.layout.SetColumn;
import dev.servelens.internal.render.layout.TablePart;
import dev.servelens.internal.vocabulary.Tone;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** The page tree that the PDF is laid out from. Text enters it as nodes, and is never parsed. */
final class PdfMarkup implements Paper {

  private final org.w3c.dom.Document tree = emptyTree();
  private final Element bookmarks;
  private final Element body;
  private Element part;
  private Element edition;
  private Words words = Words.ENGLISH;
  private int anchors;
  private boolean spelt;

  PdfMarkup() {
    Element html = add(tree, "html", "");
    Element head = add(html, "head", "");
    add(head, "style", "")
        .setTextContent(
            Uncheck.get(
                () ->
                    IOUtils.resourceToString(
                        "/dev/servelens/page/pdf.css", StandardCharsets.UTF_8)));
    bookmarks = add(head, "bookmarks", "");
    edition = bookmarks;
    body = add(html, "body", "");
    part = body;
  }

  /** Ends it, with a word on the characters that the font lacks if there were any. */
  org.w3c.dom.Document finish(List<Words> languages) {
    if (spelt) {
      languages.forEach(each -> paragraph(Voice.NOTE, each.text("page.spelt")));
    }
    return tree;
  }

  @Override
  public void begin(Words language, double typeSize) {
    words = language;
    part = add(body, "div", part.equals(body) ? "" : "next");
    part.setAttribute("style", "font-size:" + points(typeSize));
  }

  @Override
  public void paragraph(Voice voice, String text) {
    Element paragraph = write(part, "p", voice.name().toLowerCase(Locale.ROOT), text);
    if (voice == Voice.TITLE || voice == Voice.SECTION) {
      paragraph.setAttribute("id", "at" + ++anchors);
      Element mark = add(voice == Voice.TITLE ? bookmarks : edition, "bookmark", "");
      String language = voice == Voice.TITLE ? " · " + words.text("page.language_name") : "";
      mark.setAttribute("name", Printable.line(text) + language);
      mark.setAttribute("href", "#at" + anchors);
      edition = voice == Voice.TITLE ? mark : edition;
    }
  }

  @Override
  public void banner(Tone tone, String text) {
    write(part, "p", "banner " + toneClass(tone), text);
  }

  @Override
  public void bullets(List<String> items) {
    list(part, items);
  }

  @Override
  public void labelled(String label, List<String> items) {
    Element row = add(add(part, "table", "entry"), "tr", "");
    write(row, "td", "label", label);
    Element beside = add(row, "td", "");
    if (items.size() == 1) {
      write(beside, "p", "", items.get(0));
    } else {
      list(beside, items);
    }
  }

  @Override
  public void table(TablePart table) {
    Element grid = add(part, "table", table.isShort() ? "grid whole" : "grid");
    grid.setAttribute(
        "style", "width:" + points(table.width()) + ";font-size:" + points(table.typeSize()));
    Element headings = add(add(grid, "thead", ""), "tr", "");
    for (int i = 0; i < table.columns().size(); i++) {
      SetColumn column = table.columns().get(i);
      Element heading = write(headings, "th", column.numeric() ? "n" : "text", column.name());
      double inner = table.widths().get(i) - 2 * TablePart.PADDING - table.indent(i);
      heading.setAttribute("style", "width:" + points(inner));
      write(heading, "div", "unit", column.unit());
    }
    Element rows = add(grid, "tbody", "");
    for (int row = 0; row < table.size(); row++) {
      Element line = add(rows, "tr", "");
      for (SetColumn column : table.columns()) {
        String look = (column.numeric() ? "n " : "text ") + toneClass(column.tones().get(row));
        write(line, "td", look, column.cells().get(row));
      }
    }
  }

  @Override
  public void picture(byte[] png, double width, double height, String description) {
    Element image = add(add(part, "div", "chart"), "img", "");
    image.setAttribute("src", Pdf.PICTURE + Base64.getEncoder().encodeToString(png));
    image.setAttribute("style", "width:" + points(width) + ";height:" + points(height));
  }

  @Override
  public void blanks(List<String> labels) {
    Element row = add(add(part, "table", "blanks"), "tr", "");
    labels.forEach(label -> write(add(row, "td", ""), "div", "", label));
  }

  @Override
  public String shown(String text) {
    String printable = Printable.of(text).replace("\t", "    ");
    if (words == Words.ENGLISH) {
      // The font's curly quotation marks are as wide as a Chinese character.
      printable = printable.replaceAll("[‘’]", "'").replaceAll("[“”]", "\"");
    }
    String shown = Typeface.spelt(printable);
    spelt |= !shown.equals(printable);
    return shown;
  }

  private void list(Element parent, List<String> items) {
    Element list = add(parent, "ul", "");
    items.forEach(item -> write(list, "li", "", item));
  }

  private Element write(Node parent, String tag, String classes, String text) {
    Element element = add(parent, tag, classes);
    element.setTextContent(shown(text));
    return element;
  }

  private Element add(Node parent, String tag, String classes) {
    Element element = tree.createElementNS("http://www.w3.org/1999/xhtml", tag);
    element.setAttribute("class", classes);
    parent.appendChild(element);
    return element;
  }

  private static String toneClass(Tone tone) {
    return tone.name().toLowerCase(Locale.ROOT);
  }

  private static String points(double length) {
    return String.format(Locale.ROOT, "%.2fpt", length);
  }

  private static org.w3c.dom.Document emptyTree() {
    try {
      return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("every Java can build a tree", e);
    }
  }
}
