package dev.servelens.internal.render.pdf;

import com.openhtmltopdf.outputdevice.helper.ExternalResourceControlPriority;
import com.openhtmltopdf.pdfboxout.PdfBoxRenderer;
import com.openhtmltopdf.pdfboxout.PdfRendererBuilder;
import com.openhtmltopdf.util.XRLog;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Typeface;
import dev.servelens.internal.render.layout.Typesetter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;

/** Writes a document as PDF, from nothing but the shipped font. Threads may call it at once. */
public final class Pdf {
  /** The only kind of address that the renderer may open. */
  static final String PICTURE = "data:image/png;base64,";

  private Pdf() {}

  /** The same document gives the same bytes. */
  public static void write(Document document, List<Words> languages, OutputStream out)
      throws IOException {
    PdfMarkup markup = new PdfMarkup();
    Typesetter.set(document, languages, markup);
    org.w3c.dom.Document tree = markup.finish(languages);
    XRLog.setLoggingEnabled(false);
    PdfRendererBuilder builder =
        new PdfRendererBuilder()
            .useFastMode()
            .withW3cDocument(tree, null)
            .useFont(Typeface::open, "shipped")
            .useUnicodeLineBreaker(new LineBreaks())
            .useExternalResourceAccessControl(
                (address, type) -> address.startsWith(PICTURE),
                ExternalResourceControlPriority.RUN_BEFORE_RESOLVING_URI);
    PDDocumentInformation about = new PDDocumentInformation();
    about.setTitle(Printable.line(languages.get(0).heading(document.title())));
    about.setCreator("servelens");
    long id = tree.getDocumentElement().getTextContent().hashCode();
    NoSystemFonts.during(() -> save(builder, about, id, out));
  }

  /** The description and the id replace those that the renderer takes from the clock. */
  private static void save(
      PdfRendererBuilder builder, PDDocumentInformation about, long id, OutputStream out)
      throws IOException {
    try (PdfBoxRenderer renderer = builder.buildPdfRenderer();
        PDDocument pdf = renderer.getPdfDocument()) {
      renderer.createPDFWithoutClosing();
      pdf.setDocumentInformation(about);
      pdf.setDocumentId(id);
      pdf.save(out, CompressParameters.NO_COMPRESSION);
    }
  }
}
