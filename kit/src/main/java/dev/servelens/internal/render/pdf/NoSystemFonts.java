package dev.servelens.internal.render.pdf;

import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.apache.fontbox.FontBoxFont;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.pdmodel.font.CIDFontMapping;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.font.FontMapping;
import org.apache.pdfbox.pdmodel.font.PDCIDSystemInfo;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;

/**
 * Keeps PDFBox from reading every font on the machine and listing them in the user's home folder,
 * as it does to find the standard fonts that a renderer declares and we never use. Other threads
 * are served as before.
 */
record NoSystemFonts(FontMapper usual, Thread ours) implements FontMapper {
  static synchronized void during(IORunnable work) throws IOException {
    FontMapper usual = FontMappers.instance();
    FontMappers.set(new NoSystemFonts(usual, Thread.currentThread()));
    try {
      work.run();
    } finally {
      FontMappers.set(usual);
    }
  }

  @Override
  public FontMapping<FontBoxFont> getFontBoxFont(String name, PDFontDescriptor descriptor) {
    return Thread.currentThread().equals(ours)
        ? new FontMapping<>(null, false)
        : usual.getFontBoxFont(name, descriptor);
  }

  @Override
  public FontMapping<TrueTypeFont> getTrueTypeFont(String name, PDFontDescriptor descriptor) {
    return usual.getTrueTypeFont(name, descriptor);
  }

  @Override
  public CIDFontMapping getCIDFont(
      String name, PDFontDescriptor descriptor, PDCIDSystemInfo system) {
    return usual.getCIDFont(name, descriptor, system);
  }
}
