package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.nio.ByteBuffer;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.xssf.usermodel.XSSFColor;

/** Every cell style of a workbook. */
enum Look {
  /** The text format, so that editing a cell that opens with = does not make it a formula. */
  TEXT("@"),
  /** Not the text format, in which Excel shows more than 255 characters as hash signs. */
  WRAPPED("General"),
  UNWRAPPED("General"),
  EXACT("General"),
  FLUSH_RIGHT("@"),
  /** From here to {@link #TINY}, each shows smaller numbers than the one before. */
  WHOLE("#,##0"),
  ONE_DECIMAL("#,##0.0"),
  TWO_DECIMALS("#,##0.00"),
  THREE_DECIMALS("#,##0.000"),
  TINY("0.00E+00"),
  SHARE("0.0%"),
  SMALL_SHARE("0.000%"),
  CHANGE("+0.0%;-0.0%;0.0%"),
  TIMES("0.00\"×\""),
  DATE("yyyy-mm-dd hh:mm:ss"),
  DATE_WITHOUT_YEAR("mm-dd hh:mm:ss"),
  ELAPSED("[h]:mm:ss.0"),
  PREDICTED("#,##0.00"),
  /** A formula's pass or fail, which takes its colour from what it says. */
  MARK("General"),
  /** Not the text format, in which Excel would take its formula for text once it is edited. */
  COMPUTED_TEXT("General"),
  CENTRED("General"),
  EDITABLE("General"),
  ALERT("General"),
  /** From here on, each holds sentences. */
  GOOD("General"),
  WARN("General"),
  BAD("General"),
  VERDICT("General"),
  GOOD_VERDICT("General"),
  WARN_VERDICT("General"),
  BAD_VERDICT("General"),
  HEADER("General"),
  CENTRED_HEADER("General"),
  RIGHT_HEADER("General"),
  TITLE("General"),
  HEADING("General"),
  BOLD("General"),
  BLANK_LINE("General"),
  NOTE("General"),
  LINK("General");

  static final int WHITE = 0xffffff;
  private static final int OPAQUE = 0xff000000;

  private final String format;

  Look(String format) {
    this.format = format;
  }

  static Look of(Tone tone, Look neutral) {
    return switch (tone) {
      case NEUTRAL -> neutral;
      case GOOD -> GOOD;
      case WARN -> WARN;
      case BAD -> BAD;
    };
  }

  /** The format that shows a number of this unit and size to about three digits. */
  static Look of(Unit unit, double size) {
    return switch (unit) {
      case SHARE -> size > 0 && size < 0.001 ? SMALL_SHARE : SHARE;
      case CHANGE -> CHANGE;
      case TIMES -> TIMES;
      default ->
          size >= 100 || size == 0
              ? WHOLE
              : size >= 10 ? ONE_DECIMAL : size >= 1 ? TWO_DECIMALS : THREE_DECIMALS;
    };
  }

  /** DrawingML, in which charts are written, has three. */
  static byte[] bytes(int rgb) {
    return new byte[] {(byte) (rgb >> 16), (byte) (rgb >> 8), (byte) rgb};
  }

  /** SpreadsheetML has four bytes, alpha first, wherever it names a colour. */
  static XSSFColor colour(int rgb) {
    return new XSSFColor(ByteBuffer.allocate(Integer.BYTES).putInt(OPAQUE | rgb).array());
  }

  /** For a word in the middle of its cell. */
  static Look verdict(Tone tone) {
    return switch (tone) {
      case NEUTRAL -> VERDICT;
      case GOOD -> GOOD_VERDICT;
      case WARN -> WARN_VERDICT;
      case BAD -> BAD_VERDICT;
    };
  }

  String format() {
    return format;
  }

  boolean isNumber() {
    return this == EXACT || (compareTo(WHOLE) >= 0 && compareTo(TIMES) <= 0);
  }

  boolean wraps() {
    return this == CENTRED || this == MARK || (isQuoted() && this != UNWRAPPED);
  }

  /** Whether its text stays text when it is edited. */
  boolean isQuoted() {
    return this == WRAPPED || this == UNWRAPPED || compareTo(GOOD) >= 0;
  }

  boolean isBold() {
    return switch (this) {
      case MARK,
          ALERT,
          GOOD,
          WARN,
          BAD,
          HEADER,
          CENTRED_HEADER,
          RIGHT_HEADER,
          TITLE,
          HEADING,
          BOLD,
          BLANK_LINE ->
          true;
      default -> false;
    };
  }

  HorizontalAlignment alignment() {
    return switch (this) {
      case FLUSH_RIGHT, RIGHT_HEADER -> HorizontalAlignment.RIGHT;
      case MARK,
          CENTRED,
          EDITABLE,
          VERDICT,
          GOOD_VERDICT,
          WARN_VERDICT,
          BAD_VERDICT,
          CENTRED_HEADER ->
          HorizontalAlignment.CENTER;
      default -> HorizontalAlignment.GENERAL;
    };
  }

  /** Its type's size against the usual. */
  float scale() {
    return switch (this) {
      case TITLE -> 1.7f;
      case HEADING -> 1.1f;
      case NOTE -> 0.9f;
      default -> 1;
    };
  }

  int ink() {
    return switch (this) {
      case GOOD, GOOD_VERDICT -> 0x0a6b4d;
      case WARN, WARN_VERDICT -> 0x855400;
      case BAD, BAD_VERDICT, ALERT -> 0xad2a12;
      case EDITABLE -> 0x0000ff;
      case HEADER, CENTRED_HEADER, RIGHT_HEADER -> WHITE;
      case HEADING, BOLD, BLANK_LINE -> 0x24415f;
      case NOTE, PREDICTED -> 0x4a5564;
      case LINK -> 0x0b62a0;
      default -> ChartParts.INK;
    };
  }

  int paper() {
    return switch (this) {
      case GOOD, GOOD_VERDICT -> 0xe1f4ec;
      case WARN, WARN_VERDICT -> 0xfdf1d6;
      case BAD, BAD_VERDICT -> 0xfde7e1;
      case EDITABLE -> 0xfff6a8;
      case HEADER, CENTRED_HEADER, RIGHT_HEADER -> 0x24415f;
      case HEADING -> 0xe9f2f9;
      default -> WHITE;
    };
  }
}
