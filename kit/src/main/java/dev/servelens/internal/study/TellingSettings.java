package dev.servelens.internal.study;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Spells the few settings that tell configurations apart, for those that have no names of their
 * own.
 */
public final class TellingSettings {
  private static final int MOST_SETTINGS = 8;
  private static final int MOST_ALWAYS_SHOWN = 2;
  private static final Set<String> SELF_EXPLAINING =
      Set.of(Setting.ENGINE, Setting.MODEL, Setting.HARDWARE, Setting.QUANTIZATION);

  private static final Pattern UNKNOWN = Pattern.compile(", [\\w.]++=\\?|^[\\w.]++=\\?, ");

  private TellingSettings() {}

  /**
   * A text for each. Where many settings differ, each shows those in which it departs from the
   * usual.
   */
  public static List<String> of(List<Settings> all) {
    List<String> telling = telling(all);
    Map<String, Optional<Object>> usual = new HashMap<>();
    if (telling.size() > MOST_ALWAYS_SHOWN) {
      telling.stream()
          .filter(name -> !Setting.SUBJECTS.contains(name))
          .forEach(name -> usual.put(name, commonest(name, all)));
    }
    List<String> texts = new ArrayList<>();
    for (Settings settings : all) {
      List<String> own =
          telling.stream()
              .filter(name -> !Optional.ofNullable(settings.value(name)).equals(usual.get(name)))
              .toList();
      texts.add(
          (own.isEmpty() ? telling.stream().limit(1) : own.stream())
              .filter(name -> settings.has(name) || usual.containsKey(name))
              .map(name -> spelt(name, settings, all))
              .collect(Collectors.joining(", ")));
    }
    List<String> departures =
        texts.stream().filter(text -> !text.contains("?") && !text.contains(", ")).toList();
    if (!usual.isEmpty() && departures.size() == texts.size() - 1) {
      texts.replaceAll(text -> text.endsWith("=?") && !text.contains(", ") ? "default" : text);
    }
    // That a setting is unknown is worth saying only where nothing else is left.
    List<String> known = texts.stream().map(text -> UNKNOWN.matcher(text).replaceAll("")).toList();
    return IntStream.range(0, texts.size())
        .mapToObj(
            i -> Collections.frequency(known, known.get(i)) == 1 ? known.get(i) : texts.get(i))
        .toList();
  }

  /** One after another, the setting that is shortest to spell for what it adds. */
  public static List<String> telling(List<Settings> all) {
    List<String> candidates = new ArrayList<>(Settings.varying(all));
    candidates.sort(
        Comparator.<String>comparingInt(name -> awkwardness(name, all))
            .thenComparingInt(name -> SELF_EXPLAINING.contains(name) ? 0 : 1));
    List<String> chosen = new ArrayList<>();
    for (String name : candidates) {
      long before = groups(chosen, all);
      if (before == all.size() || chosen.size() == MOST_SETTINGS) {
        break;
      }
      chosen.add(name);
      if (groups(chosen, all) == before) {
        chosen.remove(name);
      }
    }
    // Together, later settings may say all that an earlier one did.
    for (String name : List.copyOf(chosen)) {
      List<String> others = chosen.stream().filter(other -> !other.equals(name)).toList();
      if (groups(others, all) == groups(chosen, all)) {
        chosen.remove(name);
      }
    }
    return chosen;
  }

  private static long groups(List<String> names, List<Settings> all) {
    return all.stream().map(each -> each.only(names::contains).values()).distinct().count();
  }

  private static int awkwardness(String name, List<Settings> all) {
    if (Setting.isCanonical(name)) {
      boolean everywhere = all.stream().allMatch(each -> each.has(name));
      return name.equals(Setting.ENGINE_VERSION)
          ? 3
          : !everywhere ? 2 : name.equals(Setting.MODEL) ? 1 : 0;
    }
    return name.length()
        + all.stream().mapToInt(each -> each.text(name).orElse("").length()).max().orElse(0);
  }

  private static Optional<Object> commonest(String name, List<Settings> all) {
    Map<Optional<Object>, Integer> counts = new LinkedHashMap<>();
    all.forEach(each -> counts.merge(Optional.ofNullable(each.value(name)), 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private static String spelt(String name, Settings settings, List<Settings> all) {
    String value = settings.text(name).orElse("?");
    if (name.equals(Setting.MODEL)) {
      String brief = NameValues.shortModel(value);
      boolean clear =
          all.stream()
              .flatMap(each -> each.text(name).stream())
              .distinct()
              .noneMatch(
                  other -> !other.equals(value) && NameValues.shortModel(other).equals(brief));
      return clear && settings.has(name) ? brief : name + "=" + value;
    }
    boolean plain =
        settings.has(name) && (SELF_EXPLAINING.contains(name) || Setting.isVariant(name));
    return plain ? value : Setting.bare(name) + "=" + value;
  }
}
