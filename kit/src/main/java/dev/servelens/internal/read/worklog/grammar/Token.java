package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Sense;
import java.util.Map;

/**
 * A number, a phrase of the lexicon, or something else.
 *
 * @param text in lower case, but as written for a name, a file or a flag
 * @param joined whether it continues a word, as the 4 of {@code c4} and {@code run_4} does
 */
record Token(Type type, String text, int start, int end, boolean joined, Map<Sense, String> senses)
    implements Piece {
  enum Type {
    NUMBER,
    WORD,
    MARK,
    /** Letters and digits that mean nothing here: a model, a version, a hash, a date. */
    NAME,
    FILE,
    FLAG
  }

  boolean is(Sense sense) {
    return senses.containsKey(sense);
  }

  String value(Sense sense) {
    return senses.getOrDefault(sense, "");
  }

  /** How many words that the lexicon does not know it stands for. */
  int unknownWords() {
    if (!senses.isEmpty() || type == Type.MARK || type == Type.NUMBER) {
      return 0;
    }
    return type == Type.WORD && isChinese() ? (text.length() + 1) / 2 : 1;
  }

  boolean isChinese() {
    return Character.isIdeographic(text.charAt(0));
  }

  /** The same place with one sense only. */
  Token meaning(Sense sense, String value) {
    return new Token(
        type == Type.FLAG ? Type.WORD : type, text, start, end, joined, Map.of(sense, value));
  }

  /** One token for the places from this one through another. */
  Token through(Token last, Type kind, Map<Sense, String> meant) {
    return new Token(kind, text, start, last.end, joined, meant);
  }

  /** This token as one that continues no word. */
  Token apart() {
    return new Token(type, text, start, end, false, senses);
  }
}
