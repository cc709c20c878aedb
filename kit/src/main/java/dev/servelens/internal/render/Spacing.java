package dev.servelens.internal.render;

import java.util.ArrayList;
import java.util.List;

/**
 * Chinese sets a blank between a character and a Latin word or number, and none between two
 * characters or beside its own punctuation. A pattern cannot know which its argument will be, so
 * the joints are mended here.
 */
final class Spacing {
  private static final String PUNCTUATION = "，。、；：？！（）";

  private Spacing() {}

  /**
   * None of the spans is empty. Text inside a span stays as it is, and so does a lone blank between
   * two words, which parts a name from its value.
   */
  static List<Span> ofChinese(List<Span> spans) {
    List<Span> mended = new ArrayList<>();
    for (Span span : spans) {
      if (mended.isEmpty()) {
        mended.add(span);
        continue;
      }
      int end = mended.size() - 1;
      Span before = mended.get(end);
      String left = before.text();
      String right = span.text();
      if (needsBlank(last(left), right.charAt(0))) {
        mended.add(Span.text(" "));
      } else if (before.kind() == Span.Kind.TEXT && left.endsWith(" ")) {
        String kept = left.substring(0, left.length() - 1);
        if (right.startsWith(" ") || isTight(last(kept), right.charAt(0))) {
          mended.remove(end);
          if (!kept.isEmpty()) {
            mended.add(Span.text(kept));
          }
        }
      }
      boolean surplus =
          span.kind() == Span.Kind.TEXT
              && right.startsWith(" ")
              && !mended.isEmpty()
              && isTight(last(mended.get(mended.size() - 1).text()), (right + " ").charAt(1));
      if (!surplus) {
        mended.add(span);
      } else if (right.length() > 1) {
        mended.add(Span.text(right.substring(1)));
      }
    }
    return mended;
  }

  private static char last(String text) {
    return text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
  }

  private static boolean needsBlank(char left, char right) {
    return isHan(left)
        ? isLatin(right) || "+-".indexOf(right) >= 0
        : isHan(right) && (isLatin(left) || "%×)".indexOf(left) >= 0);
  }

  private static boolean isTight(char left, char right) {
    return (isHan(left) && isHan(right))
        || PUNCTUATION.indexOf(left) >= 0
        || PUNCTUATION.indexOf(right) >= 0;
  }

  private static boolean isHan(char letter) {
    return Character.isIdeographic(letter);
  }

  private static boolean isLatin(char letter) {
    return letter < 128 && Character.isLetterOrDigit(letter);
  }
}
