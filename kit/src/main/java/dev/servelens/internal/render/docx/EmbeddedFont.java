package dev.servelens.internal.render.docx;

import dev.servelens.internal.render.chart.Typeface;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import org.apache.commons.io.IOUtils;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackagePartName;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Puts the shipped font into a Word file, so that Chinese shows where no installed font has it. */
final class EmbeddedFont {
  private static final String RELATION =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships/";
  private static final String TYPE = "application/vnd.openxmlformats-officedocument.";

  /** The font's key in {@code fontTable.xml}. The format masks a font's first bytes with it. */
  private static final byte[] KEY = HexFormat.of().parseHex("5E12FE1E45004C3A9B7D0123456789AB");

  private EmbeddedFont() {}

  /** Only these characters are embedded. */
  static void addTo(XWPFDocument file, CharSequence text) throws IOException {
    byte[] font = Typeface.subset(text);
    for (int at = 0; at < 2 * KEY.length; at++) {
      font[at] ^= KEY[KEY.length - 1 - at % KEY.length];
    }
    byte[] list = IOUtils.resourceToByteArray("/dev/servelens/internal/render/docx/fontTable.xml");
    PackagePart table =
        part(
            file.getPackagePart(),
            "fontTable",
            "/word/fontTable.xml",
            "wordprocessingml.fontTable+xml",
            list);
    part(table, "font", "/word/fonts/font1.odttf", "obfuscatedFont", font);
  }

  /** The relation's name is also its id. */
  private static PackagePart part(
      PackagePart owner, String relation, String path, String type, byte[] content)
      throws IOException {
    try {
      PackagePartName name = PackagingURIHelper.createPartName(path);
      PackagePart part = owner.getPackage().createPart(name, TYPE + type);
      owner.addRelationship(name, TargetMode.INTERNAL, RELATION + relation, relation);
      try (OutputStream out = part.getOutputStream()) {
        out.write(content);
      }
      return part;
    } catch (InvalidFormatException e) {
      throw new IllegalStateException(path + " is a valid name", e);
    }
  }
}
