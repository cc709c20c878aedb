package dev.servelens.internal.vocabulary;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Suggests the valid name that a mistyped one was meant to be. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 100;
  private static final int NEARLY = 2;

  /** How many suggestions help more than they confuse. */
  public static final int FEW = 3;

  private Spelling() {}

  /** The candidate at the least edit distance; the first of equals. */
  public static String nearest(String typed, Collection<String> candidates) {
    return nearestFew(typed, candidates).stream().findFirst().orElse("");
  }

  /** The nearest candidate, and after it a few that are nearly as near. */
  public static List<String> nearestFew(String typed, Collection<String> candidates) {
    String word =
        typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    Map<String, Integer> distances = new LinkedHashMap<>();
    candidates.forEach(
        candidate ->
            distances.put(
                candidate,
                distance(word, candidate.toLowerCase(Locale.ROOT))
                    - (hasEveryWord(candidate.toLowerCase(Locale.ROOT), word)
                        ? candidate.length() / 2
                        : 0)));
    int least = distances.values().stream().min(Integer::compare).orElse(0);
    return distances.entrySet().stream()
        .filter(each -> each.getValue() <= least + NEARLY)
        .sorted(Map.Entry.comparingByValue())
        .limit(FEW)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }

  private static boolean hasEveryWord(String candidate, String typed) {
    return Arrays.stream(typed.split("_")).allMatch(candidate::contains);
  }
}
