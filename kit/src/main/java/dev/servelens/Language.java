package dev.servelens;

import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import java.util.List;

/** The language of a report or a displayed result. */
public enum Language {
  ENGLISH,
  /** Simplified Chinese. */
  CHINESE,
  /** English, then Chinese; a page has a switch. */
  BOTH;

  List<Words> words() {
    return switch (this) {
      case ENGLISH -> List.of(Words.ENGLISH);
      case CHINESE -> List.of(Words.CHINESE);
      case BOTH -> List.of(Words.ENGLISH, Words.CHINESE);
    };
  }

  /** The user's text: one for both languages, or the English and then the Chinese. */
  static Message message(String... text) {
    requireTexts(text);
    return text.length == 1
        ? Message.verbatim(Secrets.mask(text[0]))
        : Message.bilingual(Secrets.mask(text[0]), Secrets.mask(text[1]));
  }

  static void requireTexts(String... text) {
    if (text.length < 1 || text.length > 2) {
      throw new ServelensException(Message.of("shape.texts").with("count", text.length));
    }
  }

  /** For whatever has room for only one language. */
  Words first() {
    return words().get(0);
  }

  /** One sentence, safe to print on a terminal. */
  String say(Message message) {
    return Text.line(message, first());
  }
}
