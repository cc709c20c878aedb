package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Content;
import dev.servelens.internal.source.ParquetTable;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.util.List;

/** A table saved as Parquet, which is read as the same table would be as CSV. */
public final class ParquetResults implements FormatReader {
  private final List<FormatReader> others;

  /** {@code others} may each be sure of a table that holds no benchmark results. */
  public ParquetResults(List<FormatReader> others) {
    this.others = others;
  }

  @Override
  public Claim claim(Source source) throws IOException {
    return Content.of(source) == Content.PARQUET ? Claim.SURE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Source table = ParquetTable.asText(source);
    for (FormatReader reader : others) {
      if (sink.formats().isEmpty() && reader.claim(table) == Claim.SURE) {
        reader.read(table, options, sink);
      }
    }
    if (sink.formats().isEmpty()) {
      BenchReaders.DELIMITED.read(table, options, sink);
      Fruitless.note(table, sink);
    }
    if (!sink.formats().isEmpty()) {
      sink.format("parquet");
    } else if (sink.notes().isEmpty()) {
      sink.note(Message.of("bench.no_results"));
    }
  }
}
