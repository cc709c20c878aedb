package dev.servelens.internal.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the pairs of cells that make the same change, such as one setting's at every load. */
final class Parallels {
  /** A factor's move from one level to another. */
  private record Move(int factor, Optional<Object> from, Optional<Object> to) {}

  private final List<Cell> cells;
  private final List<Factor> factors;
  private final Map<List<Object>, List<Integer>> atLevel = new HashMap<>();
  private final Map<List<Move>, List<Pair>> found = new HashMap<>();

  Parallels(List<Cell> cells) {
    this.cells = cells;
    this.factors = Factor.among(cells);
    for (int factor = 0; factor < factors.size(); factor++) {
      for (int cell = 0; cell < cells.size(); cell++) {
        atLevel
            .computeIfAbsent(
                List.of(factor, factors.get(factor).levels().get(cell)), key -> new ArrayList<>())
            .add(cell);
      }
    }
  }

  /**
   * The pairs that differ just as this one does, itself among them if its cells are the study's.
   */
  List<Pair> of(Pair pair) {
    List<Move> moves =
        IntStream.range(0, factors.size())
            .mapToObj(
                i ->
                    new Move(
                        i,
                        Factor.level(pair.a(), factors.get(i).name()),
                        Factor.level(pair.b(), factors.get(i).name())))
            .filter(move -> !move.from.equals(move.to))
            .toList();
    return found.computeIfAbsent(moves, this::making);
  }

  /** With no move at all, the two sides are two studies of the same settings. */
  private List<Pair> making(List<Move> moves) {
    Map<List<Object>, Cell> before = new HashMap<>();
    having(moves, Move::from)
        .forEach(cell -> before.putIfAbsent(rest(cell, moves), cells.get(cell)));
    return having(moves, Move::to)
        .boxed()
        .flatMap(
            cell ->
                Stream.ofNullable(before.get(rest(cell, moves)))
                    .map(a -> new Pair(a, cells.get(cell))))
        .filter(pair -> !pair.a().equals(pair.b()))
        .toList();
  }

  /** Only the cells at the rarest of the levels need be tried. */
  private IntStream having(List<Move> moves, Function<Move, Optional<Object>> end) {
    return moves.stream()
        .map(move -> atLevel.getOrDefault(List.of(move.factor, end.apply(move)), List.of()))
        .min(Comparator.comparingInt(List::size))
        .map(few -> few.stream().mapToInt(Integer::intValue))
        .orElseGet(() -> IntStream.range(0, cells.size()))
        .filter(
            cell ->
                moves.stream()
                    .allMatch(
                        move ->
                            factors.get(move.factor).levels().get(cell).equals(end.apply(move))));
  }

  private List<Object> rest(int cell, List<Move> moves) {
    List<Object> rest = new ArrayList<>();
    factors.forEach(factor -> rest.add(factor.levels().get(cell)));
    moves.forEach(move -> rest.set(move.factor, ""));
    return rest;
  }
}
