package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.launch.YamlRecords;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.regex.Pattern;

/** Results saved as YAML, as llm-d-benchmark and GuideLLM save them. */
final class YamlResults implements FormatReader {
  private static final Pattern NAME = Pattern.compile("(?i).*\\.ya?ml");
  private static final Pattern MARK =
      Pattern.compile(
          "(?m)^ {2,8}+(?:request_performance|time_to_first_token(?:_ms)?|guidellm_version):");

  @Override
  public Claim claim(Source source) throws IOException {
    return NAME.matcher(source.fileName()).matches()
            && (source.fileName().startsWith("benchmark_report")
                || MARK.matcher(source.headText()).find())
        ? Claim.SURE
        : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    try (Results out = new Results(source, options, sink, Results.Medium.JSON)) {
      Shapes shapes = new Shapes(out);
      YamlRecords.forEach(source, sink, shapes::readOfTool);
      shapes.finish();
    }
    if (sink.isDamaged() && sink.formats().isEmpty()) {
      sink.format("yaml");
    }
  }
}
