package dev.servelens.internal.render;

import java.util.ArrayList;
import java.util.List;

/**
 * Chinese sets a blank between a character and a Latin word or number, and none between two
 * characters. A pattern cannot know which its argument will be, so the joints are mended here.
 */
final class Spacing {
  private Spacing() {}

  /** None of the spans is empty. Text inside a span stays as it is. */
  static List<Span> ofChinese(List<Span> spans) {
    List<Span> mended = new ArrayList<>();
    for (Span span : spans) {
      String before = mended.isEmpty() ? "。" : mended.get(mended.size() - 1).text();
      char last = before.charAt(before.length() - 1);
      String text = span.text();
      if (isHan(last) ? isLatin(text.charAt(0)) : isLatin(last) && isHan(text.charAt(0))) {
        mended.add(Span.text(" "));
      }
      boolean surplus =
          span.kind() == Span.Kind.TEXT
              && isHan(last)
              && text.length() > 1
              && text.charAt(0) == ' '
              && isHan(text.charAt(1));
      mended.add(surplus ? Span.text(text.substring(1)) : span);
    }
    return mended;
  }

  private static boolean isHan(char letter) {
    return Character.isIdeographic(letter);
  }

  private static boolean isLatin(char letter) {
    return letter < 128 && Character.isLetterOrDigit(letter);
  }
}
