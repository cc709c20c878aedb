package dev.servelens.internal.render.docx;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.layout.Typesetter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.poi.ooxml.POIXMLProperties;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Writes a document as a Word file. Threads may call it at once. */
public final class Docx {
  private static final LocalDateTime STAMP = LocalDateTime.of(2000, 1, 1, 0, 0);

  private Docx() {}

  /** The same document gives the same bytes, and {@code out} stays open. */
  public static void write(Document document, List<Words> languages, OutputStream out)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (XWPFDocument file = new XWPFDocument()) {
      POIXMLProperties.CoreProperties about = file.getProperties().getCoreProperties();
      about.setCreator("servelens");
      about.setTitle(Printable.line(languages.get(0).heading(document.title())));
      about.setCreated(Optional.empty());
      WordTemplate.applyTo(file);
      WordPaper paper = new WordPaper(file);
      Typesetter.set(document, languages, paper);
      EmbeddedFont.addTo(file, paper.characters());
      file.write(bytes);
    }
    undated(bytes.toByteArray(), out);
  }

  private static void undated(byte[] archive, OutputStream out) throws IOException {
    Map<String, byte[]> parts = new TreeMap<>();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive));
        ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
      for (ZipEntry read = in.getNextEntry(); read != null; read = in.getNextEntry()) {
        parts.put(read.getName(), in.readAllBytes());
      }
      for (Map.Entry<String, byte[]> part : parts.entrySet()) {
        ZipEntry entry = new ZipEntry(part.getKey());
        entry.setTimeLocal(STAMP);
        zip.putNextEntry(entry);
        zip.write(part.getValue());
      }
    }
  }
}
