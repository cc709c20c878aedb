package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.bench.run.Results;
import dev.servelens.internal.read.bench.run.Shape;
import dev.servelens.internal.read.bench.tools.OwnRuns;
import dev.servelens.internal.read.bench.tools.Serving;
import dev.servelens.internal.read.json.Json;
import java.util.List;

/** Hands each record of one file to the first shape that knows it. */
final class Shapes {
  private final Results out;
  private final List<Shape> all = List.of(new OwnRuns(), new Serving());

  Shapes(Results out) {
    this.out = out;
  }

  boolean recognise(Json record) {
    return all.stream().anyMatch(shape -> shape.recognises(record));
  }

  /** Returns whether a shape knew the record. */
  boolean read(Json record) {
    for (Shape shape : all) {
      if (shape.recognises(record)) {
        if (record.isWhole() || shape.holdsMany()) {
          shape.read(record, out);
        }
        return true;
      }
    }
    return false;
  }

  void finish() {
    all.forEach(shape -> shape.finish(out));
  }
}
