package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Database;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Notation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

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
        List<Row> rows = new ArrayList<>(List.of(database.header(table)));
        try {
          database.forEachRow(table, rows::add);
        } finally {
          out.naming(
              tables.size() > 1 ? table : "",
              () -> Shapes.read(Grid.of(rows, List.of(), Notation.POINT), out));
        }
      }
    }
    if (sink.formats().isEmpty()) {
      sink.note(Message.of("bench.no_results"));
    }
  }
}
