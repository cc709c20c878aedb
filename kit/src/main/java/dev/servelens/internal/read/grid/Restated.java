package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the places in a document that only repeat figures from elsewhere in it, whatever they are
 * called: a list that is stored twice, the best row, a ranking.
 */
final class Restated {
  private final Names names;

  /** The rows that count, by each number that they hold. */
  private final Map<Double, List<Json>> holders = new HashMap<>();

  /** The parts are rows that a run has taken in, as its requests or repeats. */
  Restated(Names names, List<Json> parts) {
    this.names = names;
    parts.forEach(this::keep);
  }

  /** The rows, less those of each place whose every row is part of a fuller one. */
  List<Nested.Found> without(List<Nested.Found> found) {
    Map<String, List<Json>> places = new LinkedHashMap<>();
    found.forEach(
        each -> places.computeIfAbsent(each.table(), first -> new ArrayList<>()).add(each.row()));
    if (places.size() < 2) {
      return found;
    }
    Set<String> repeating = new HashSet<>();
    List<Map.Entry<String, List<Json>>> fullestFirst = new ArrayList<>(places.entrySet());
    fullestFirst.sort(
        Comparator.comparingInt(
            place -> -place.getValue().stream().mapToInt(row -> figuresOf(row).size()).sum()));
    for (Map.Entry<String, List<Json>> place : fullestFirst) {
      List<Json> measured =
          place.getValue().stream().filter(row -> !figuresOf(row).isEmpty()).toList();
      if (!measured.isEmpty() && measured.stream().allMatch(this::isHeld)) {
        repeating.add(place.getKey());
      } else {
        measured.forEach(this::keep);
      }
    }
    return repeating.size() == places.size()
        ? found
        : found.stream().filter(each -> !repeating.contains(each.table())).toList();
  }

  private void keep(Json row) {
    numbersOf(row)
        .forEach(number -> holders.computeIfAbsent(number, first -> new ArrayList<>()).add(row));
  }

  /** One round number may well be measured twice. */
  private boolean isHeld(Json row) {
    List<Double> figures = figuresOf(row);
    return (figures.size() > 1 || figures.get(0) % 1 > 0)
        && holders.getOrDefault(figures.get(0), List.of()).stream()
            .anyMatch(other -> numbersOf(other).containsAll(figures) && !differ(row, other));
  }

  private boolean differ(Json row, Json other) {
    return row.fields().keySet().stream()
        .filter(name -> names.isSet(name) && other.get(name).isScalar())
        .anyMatch(name -> !row.get(name).text().equals(other.get(name).text()));
  }

  private List<Double> figuresOf(Json row) {
    return row.fields().entrySet().stream()
        .filter(field -> names.isPerformance(field.getKey()) && field.getValue().number() > 0)
        .map(field -> field.getValue().number())
        .toList();
  }

  private static Set<Double> numbersOf(Json row) {
    Set<Double> numbers = new HashSet<>();
    row.fields().values().stream()
        .filter(Json::isNumber)
        .forEach(value -> numbers.add(value.number()));
    return numbers;
  }
}
