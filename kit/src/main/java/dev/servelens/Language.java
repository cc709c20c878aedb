package dev.servelens;

import dev.servelens.internal.render.Words;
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
}
