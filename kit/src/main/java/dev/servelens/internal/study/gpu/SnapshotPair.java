package dev.servelens.internal.study.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Two snapshots whose paths differ only in a word such as "before" and "after".
 *
 * @param file the later one's path without that word
 */
record SnapshotPair<T>(T before, T after, String file) {
  private static final Pattern SIDE =
      Pattern.compile(
          "(?i)(?<!\\p{L})(?:(?<before>before|pre|start|begin|initial)|after|post|end|final|stop)(?!\\p{L})");

  static <T> List<SnapshotPair<T>> among(List<T> snapshots, Function<T, String> fileOf) {
    Map<String, T> before = new HashMap<>();
    Map<String, T> after = new LinkedHashMap<>();
    for (T snapshot : snapshots) {
      String file = fileOf.apply(snapshot);
      Matcher side = SIDE.matcher(file);
      while (side.find()) {
        String rest = file.substring(0, side.start()) + file.substring(side.end());
        (side.group("before") != null ? before : after).putIfAbsent(rest, snapshot);
      }
    }
    List<SnapshotPair<T>> pairs = new ArrayList<>();
    Set<T> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    // Where a folder and the file's name both pair up, the name is meant.
    List<String> names = new ArrayList<>(after.keySet());
    Collections.reverse(names);
    for (String file : names) {
      T earlier = before.get(file);
      T later = Objects.requireNonNull(after.get(file));
      if (earlier != null && !taken.contains(earlier) && taken.add(later)) {
        taken.add(earlier);
        pairs.add(new SnapshotPair<>(earlier, later, file.replace("//", "/")));
      }
    }
    Collections.reverse(pairs);
    return pairs;
  }
}
