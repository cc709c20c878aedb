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
import java.util.stream.Collectors;

/**
 * Finds the places in a document that only repeat figures from elsewhere in it, whatever they are
 * called: a list that is stored twice, the best row, a ranking.
 */
final class Restated {
  private final Names names;

  /** The rows that count, by each number that they hold. */
  private final Map<Double, List<Json>> holders = new HashMap<>();

  private final List<Nested.Found> parts;

  /** The parts are the objects that runs have taken in, as their requests or repeats. */
  Restated(Names names, List<Nested.Found> parts) {
    this.names = names;
    this.parts = parts;
  }

  /** The rows, less those of each place whose every row is part of a fuller one. */
  List<Nested.Found> without(List<Nested.Found> found) {
    Map<String, List<Json>> places = new LinkedHashMap<>();
    found.forEach(
        each -> places.computeIfAbsent(placeOf(each), first -> new ArrayList<>()).add(each.row()));
    if (places.size() < 2) {
      return found;
    }
    Set<String> takenIn = parts.stream().map(this::printOf).collect(Collectors.toSet());
    Set<String> repeating = new HashSet<>(places.keySet());
    found.stream()
        .filter(each -> !takenIn.contains(printOf(each)))
        .forEach(each -> repeating.remove(placeOf(each)));
    places.keySet().removeAll(repeating);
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
    return found.stream().filter(each -> !repeating.contains(placeOf(each))).toList();
  }

  /** Objects that are filed side by side are of one place only if they have the same fields. */
  private static String placeOf(Nested.Found found) {
    return found.table() + found.original().fields().keySet();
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

  private String printOf(Nested.Found found) {
    return found.original().fields().keySet() + " " + figuresOf(found.row());
  }

  private static boolean differ(Json row, Json other) {
    return row.fields().keySet().stream()
        .filter(
            name ->
                !name.equals(Keys.LABEL) && row.get(name).isScalar() && other.get(name).isScalar())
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
