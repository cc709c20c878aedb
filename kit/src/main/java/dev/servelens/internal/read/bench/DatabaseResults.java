package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Database;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Notation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** Results saved in an SQLite database. */
final class DatabaseResults implements FormatReader {
  static final String MAGIC = "SQLite format 3";

  @Override
  public Claim claim(Source source) throws IOException {
    byte[] head = source.head();
    return MAGIC.equals(
            new String(head, 0, Math.min(head.length, MAGIC.length()), StandardCharsets.ISO_8859_1))
        ? Claim.SURE
        : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    try (Results out = new Results(source, options, sink, Results.Medium.SQLITE);
        Database database = Database.open(source)) {
      List<String> tables = database.tables();
      for (String table : tables) {
        int before = out.runs().size();
        Shapes shapes = new Shapes(out);
        Row header = database.header(table);
        Optional<Shape> shape =
            shapes.of(Records.of(header, new Row(0, List.of()), Notation.POINT));
        if (shape.isPresent()) {
          shape.get().announce(out);
          try {
            database.forEachRow(
                table, row -> shape.get().read(Records.of(header, row, Notation.POINT), out));
          } finally {
            shapes.finish();
          }
          out.runs().subList(before, out.runs().size()).forEach(run -> out.name(run, table));
        }
      }
    }
    if (sink.formats().isEmpty()) {
      sink.note(Message.of("bench.no_results"));
    }
  }
}
