package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.JsonRecords;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.Unwanted;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;

/** Results saved as JSON: one object, an array, appended objects or one a line. */
final class JsonResults implements FormatReader {
  private static final Pattern OPENING = Pattern.compile("\\s*+(?:\\[\\s*+)?\\{");
  private static final Pattern AFTER_BANNER =
      Pattern.compile("(?m)^(?:data:)?[ \\t]*+\\[?[ \\t]*+\\{\\s*+\"");
  private static final int STRANGERS_BEFORE_GIVING_UP = 500;
  private static final Unwanted PROMPTS_AND_ANSWERS =
      new Unwanted(
          Set.of(
              "generated_texts",
              "generated_text",
              "prompt",
              "messages",
              "content",
              "reasoning_content",
              "text",
              "request_args",
              "payload",
              "output",
              "request",
              "response",
              "request_inputs",
              "response_outputs",
              "response_chunks",
              "context_ids",
              "raw_log",
              "throughput_over_time",
              "requests_throughput_over_time"),
          Set.of("request_args", "message", "delta", "request_inputs", "logprobs"));

  @Override
  public Claim claim(Source source) throws IOException {
    String head = source.headText();
    if (OPENING.matcher(head).lookingAt()) {
      return Claim.SURE;
    }
    return head.indexOf('{') >= 0 && AFTER_BANNER.matcher(head).find() ? Claim.MAYBE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    try (Results out = new Results(source, options, sink, Results.Medium.JSON)) {
      read(new Shapes(out), source, sink);
    }
    Fruitless.note(source, sink);
  }

  private static void read(Shapes shapes, Source source, Sink sink) throws IOException {
    int[] known = {0};
    int[] strangers = {0};
    JsonRecords.read(
        source,
        sink,
        PROMPTS_AND_ANSWERS,
        record -> {
          (shapes.read(record) ? known : strangers)[0]++;
          return known[0] > 0 || strangers[0] < STRANGERS_BEFORE_GIVING_UP;
        });
    shapes.finish();
    if (known[0] > 0) {
      sink.unread(strangers[0]);
    }
  }
}
