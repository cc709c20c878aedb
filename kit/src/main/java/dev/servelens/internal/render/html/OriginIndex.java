package dev.servelens.internal.render.html;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The places that a page's figures were read from. Each file name and each list of places is stored
 * once, and a figure carries only its list's number.
 */
final class OriginIndex {
  private static final int MOST_PLACES = 24;

  private final Map<String, Integer> files = new LinkedHashMap<>();
  private final Map<String, Integer> lists = new LinkedHashMap<>();

  /** The distinct known places, in the order given. */
  static List<Origin> known(List<Origin> origins) {
    return origins.isEmpty()
        ? origins
        : origins.stream().filter(Origin::isKnown).distinct().toList();
  }

  String attribute(List<Origin> origins) {
    List<Origin> places = known(origins);
    if (places.isEmpty()) {
      return "";
    }
    StringBuilder list = new StringBuilder().append(Math.max(0, places.size() - MOST_PLACES));
    for (Origin place : places.subList(0, Math.min(MOST_PLACES, places.size()))) {
      list.append(' ').append(number(files, place.file()));
      list.append(place.toString().substring(place.file().length()));
    }
    return " data-o=\"" + number(lists, list.toString()) + "\"";
  }

  /**
   * Two hidden elements with an entry a line: the files, and the lists. A list is the count of
   * places left out, then its places as {@code file:line:column}, where the file is a number.
   */
  String elements() {
    String names = files.keySet().stream().map(Printable::line).collect(Collectors.joining("\n"));
    return "<div hidden id=\"origin-files\">"
        + Prose.escape(names)
        + "</div>\n<div hidden id=\"origin-lists\">"
        + String.join("\n", lists.keySet())
        + "</div>\n";
  }

  private static int number(Map<String, Integer> seen, String entry) {
    return seen.computeIfAbsent(entry, unseen -> seen.size());
  }
}
