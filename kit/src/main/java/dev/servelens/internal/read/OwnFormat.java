package dev.servelens.internal.read;

import dev.servelens.internal.read.bench.GivenRuns;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Glob;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.source.Lines;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A user's reader for some files.
 *
 * @param rows gives a row for each run in a file's lines
 */
public record OwnFormat(
    String name, Glob files, Function<List<String>, List<Map<String, Object>>> rows)
    implements FormatReader {
  @Override
  public Claim claim(Source source) {
    return Claim.SURE;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    List<String> lines = source.text().lines().map(Lines::withoutControls).toList();
    sink.format(name);
    List<Map<String, Object>> given;
    try {
      given = rows.apply(lines);
    } catch (RuntimeException fault) {
      throw new InputException(
          source.origin(0),
          Message.of("shape.reader.fault")
              .with("name", name)
              .with("problem", Secrets.mask(fault.toString())));
    }
    List<BenchRun> runs = GivenRuns.of(source, options, sink, name, given);
    runs.forEach(sink::add);
    if (runs.isEmpty()) {
      sink.damaged(source.origin(0), Message.of("shape.reader.empty").with("name", name));
    }
  }
}
