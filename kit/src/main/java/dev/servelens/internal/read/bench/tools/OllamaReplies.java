package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;

/**
 * Ollama's replies where {@code curl} printed them: whole, streamed, indented, shortened by hand or
 * broken by a progress meter. Each is a run. A file of nothing but replies is {@link Responses}.
 */
final class OllamaReplies extends PhrasePrinter {
  static final String DURATION = "\"eval_duration\"";

  private static final String PHRASES =
      """
      …"model" : "{model=[\\w.:/-]++}"
      …"total_duration" : {total_duration}
      …"load_duration" : {load_duration}
      …"prompt_eval_count" : {prompt_eval_count}
      …"prompt_eval_duration" : {prompt_eval_duration}
      …"eval_count" : {eval_count}
      …"eval_duration" : {eval_duration} {end=[,\\x7d]|$}
      """;

  private boolean requested;

  OllamaReplies(Printout out) {
    super(out, new ToolCommand("curl", "\\bcurl(?:\\.exe)? (?=[-\"'hl\\d])"), PHRASES);
  }

  @Override
  void notice(Line line, Row row) {
    if (command.beginsIn(line) || line.text().contains("% Received % Xferd")) {
      requested = true;
    } else if (requested && line.text().contains("\"created_at\"")) {
      leadFrom(line.number());
    }
  }

  @Override
  void read(Json reply, Results results) {
    if (requested && reply.has("total_duration", "eval_count", "eval_duration")) {
      results.add(TimedAnswer.complete(Responses.alone(reply, results)));
    }
  }
}
