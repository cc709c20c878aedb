package dev.servelens.internal.render;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;

/** Reads a PDF back as someone would copy it. */
public final class Pages {
  private Pages() {}

  /** The text of each page from top to bottom, with single spaces for line ends. */
  public static List<String> of(byte[] file) throws IOException {
    try (PDDocument pdf = Loader.loadPDF(file)) {
      PDFTextStripper text = new PDFTextStripper();
      text.setSortByPosition(true);
      text.setPageEnd("\0");
      return Stream.of(text.getText(pdf).split("\0"))
          .map(page -> page.replaceAll("\\s+", " ").strip())
          .toList();
    }
  }
}
