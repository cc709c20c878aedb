package dev.servelens.internal.render.layout;

import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Tone;
import java.util.List;

/** A file of A4 pages, filled from the top. Lengths are in points, and all text is plain. */
public interface Paper {
  /** Between the margins. */
  double WIDTH = 504;

  /** Between the margins of a Letter sheet, which is shorter than A4. */
  double HEIGHT = 700;

  /** Of the labels of a decision page. */
  double LABEL_WIDTH = 100;

  /** The size of running text. */
  double TYPE_SIZE = 10;

  /** From one line to the next, as a multiple of the type size. */
  double LEADING = 1.4;

  /** The size of a banner and of small print, against that of running text. */
  double BANNER_SCALE = 1.15;

  double NOTE_SCALE = 0.85;

  /** What a paragraph is. */
  enum Voice {
    TITLE,
    SECTION,
    SUBSECTION,
    BODY,
    CAPTION,
    /** Small print that stays with the table below it. */
    PREFACE,
    NOTE,
    CODE
  }

  /**
   * Starts a part, on a new page unless it is the first.
   *
   * @param typeSize of its running text
   */
  void begin(Words words, double typeSize);

  void paragraph(Voice voice, String text);

  void banner(Tone tone, String text);

  void bullets(List<String> items);

  /** A label with its sentences beside it. */
  void labelled(String label, List<String> items);

  void table(TablePart table);

  void picture(byte[] png, double width, double height, String description);

  /** A line to write on for each of these, side by side. */
  void blanks(List<String> labels);

  /** The text as this file can show it. */
  default String shown(String text) {
    return text;
  }
}
