package dev.servelens.internal.read.bench;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** A look-up table written as text: each row is a meaning, then the words that have it. */
public final class WordTable {
  private WordTable() {}

  public static Map<String, String> of(String rows) {
    Map<String, String> table = new HashMap<>();
    for (String row : rows.split("\n")) {
      String[] words = row.split(" ");
      for (int i = 1; i < words.length; i++) {
        table.put(words[i], words[0]);
      }
    }
    return Collections.unmodifiableMap(table);
  }
}
