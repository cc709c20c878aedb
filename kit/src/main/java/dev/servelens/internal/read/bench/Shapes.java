package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.tools.Aiperf;
import dev.servelens.internal.read.bench.tools.GuideLlmRows;
import dev.servelens.internal.read.bench.tools.LoadGenerators;
import dev.servelens.internal.read.bench.tools.OwnRuns;
import dev.servelens.internal.read.bench.tools.Timers;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.HomeMade;
import dev.servelens.internal.read.grid.TableReader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hands each record of one file to the first shape that knows it. */
final class Shapes {

  private final Results out;
  private final List<Shape> tools =
      Stream.of(List.<Shape>of(new OwnRuns()), LoadGenerators.shapes(), Timers.shapes())
          .flatMap(List::stream)
          .toList();
  private final Shape homeMade;

  Shapes(Results out) {
    this.out = out;
    homeMade = new HomeMade(out, record -> toolOf(record).isPresent(), this::read);
  }

  /** Reads the tables of a sheet or a file. */
  static void read(Grid grid, Results out) {
    Shapes shapes = new Shapes(out);
    Json export = Aiperf.ofGrid(grid.rows().isEmpty() ? 0 : grid.rows().get(0).line(), grid);
    if (Aiperf.isExport(export)) {
      shapes.read(export);
    } else {
      new TableReader(out).read(GuideLlmRows.aligned(grid, out), shapes::toolOf);
    }
    shapes.finish();
  }

  /** Returns whether a shape knew the record. */
  boolean read(Json record) {
    Optional<Shape> shape =
        toolOf(record).or(() -> Optional.of(homeMade).filter(any -> any.recognises(record)));
    shape
        .filter(known -> record.isWhole() || known.holdsMany())
        .ifPresent(known -> known.read(record, out));
    return shape.isPresent();
  }

  /** Reads a record only if a known tool wrote it. */
  void readOfTool(Json record) {
    toolOf(record).ifPresent(shape -> shape.read(record, out));
  }

  void finish() {
    tools.forEach(shape -> shape.finish(out));
    homeMade.finish(out);
  }

  private Optional<Shape> toolOf(Json record) {
    for (Shape shape : tools) {
      if (shape.recognises(record)) {
        return Optional.of(shape);
      }
    }
    return Optional.empty();
  }
}
