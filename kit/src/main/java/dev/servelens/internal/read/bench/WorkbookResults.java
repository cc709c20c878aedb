package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Workbooks;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Content;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** Results saved in an Excel workbook. */
final class WorkbookResults implements FormatReader {
  @Override
  public Claim claim(Source source) throws IOException {
    if (Content.of(source) != Content.DOCUMENT) {
      return Claim.NO;
    }
    String head = new String(source.head(), StandardCharsets.ISO_8859_1);
    boolean named = source.fileName().toLowerCase(Locale.ROOT).contains(".xls");
    return (head.startsWith("PK") && head.contains("xl/"))
            || (named && !head.startsWith(DatabaseResults.MAGIC))
        ? Claim.SURE
        : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    List<Workbooks.Tab> tabs = Workbooks.read(source);
    try (Results out = new Results(source, options, sink, Results.Medium.XLSX)) {
      for (Workbooks.Tab tab : tabs) {
        out.naming(tabs.size() > 1 ? tab.name() : "", () -> Shapes.read(tab.grid(), out));
      }
    }
    if (sink.formats().isEmpty()) {
      sink.note(Message.of("bench.no_results"));
    }
  }
}
