package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.LLAMA_CPP;
import static dev.servelens.internal.vocabulary.Engines.SGLANG;

import dev.servelens.internal.record.Start;
import java.util.List;

/** The requests that a server refused or answered with an error, and went on after. */
final class RequestErrors {
  private static final String INFERENCE =
      "\"?/[\\w/]{0,40}?(?:completions?|generate|chat|embed|responses|messages|rerank|score|infill|invocations|transcriptions)";

  /** With their reasons, since what stands before a status is in every line of a busy log. */
  private static final String[] STATUSES =
      ("400 Bad R|401 Unaut|403 Forbi|404 Not F|408 Reque|413 Reque|413 Conte|422 Unpro|429 Too M|500 Inter|501 Not I"
              + "|502 Bad G|503 Servi|504 Gatew|status=50|\"status\":50|status=4|\"status\":4")
          .split("\\|");

  /** A request may print its reason, its status or both, so the two are never added up. */
  private final Tally reasons = new Tally();

  private final Tally statuses = new Tally();
  private String lastRepeated = "";

  static List<Rule> rules() {
    return List.of(
        Rule.common("request.status", STATUSES)
            .matching(
                "(?:\"POST |status\"?[=:][45]\\d\\d[ ,]\"?method\"?[=:]\"POST\"[ ,]\"?path\"?[=:])"
                    + INFERENCE)
            .sample(
                "INFO:     10.0.0.7:5120 - \"POST /v1/completions HTTP/1.1\" 500 Internal Server Error")
            .then((hit, start) -> start.errors.statuses.add(hit)),
        Rule.of(LLAMA_CPP, "refusal", "slot unavailable", "send_error: task id")
            .matching("slot unavailable\\s*+$|send_error: task id = \\d")
            .as(Rule.Role.ANYTIME)
            .sample(
                "srv    send_error: task id = 12, error: the request exceeds the available context size")
            .then((hit, start) -> start.errors.reasons.add(hit))
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.SERVING)),
        Rule.of(
                SGLANG,
                "refusal",
                "exceeds the maximum allowed length (",
                "transfer failed for request")
            .matching(
                "] (?:Input length \\((?<tokens>\\d{1,12}+)|\\w{1,10}+ transfer failed.{0,60}?rid=(?<id>\\S{1,80}+))")
            .as(Rule.Role.ANYTIME)
            .sample(
                "[2026-03-09 11:20:09 TP1] Input length (9100 tokens) exceeds the maximum allowed length (8186 tokens).")
            .then((hit, start) -> start.errors.onEveryRank(hit))
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.SERVING)));
  }

  /** Ollama's line for any request, such as one to fetch a model. */
  void accessed(Hit hit) {
    String line = hit.text();
    if (!line.contains("| 200 |")
        && line.matches(".*\\| [45]\\d\\d \\|.*POST ++" + INFERENCE + ".*")) {
      statuses.add(hit);
    }
  }

  private void onEveryRank(Hit hit) {
    String request = hit.group("tokens") + hit.group("id");
    if (!request.equals(lastRepeated)) {
      reasons.add(hit);
    }
    lastRepeated = request;
  }

  /** A server that is loading turns requests away. */
  void forget() {
    statuses.clear();
  }

  /** A bare status says nothing new where the server died, or printed a traceback for each. */
  void report(LogFacts into, boolean failed) {
    boolean told = failed || into.value(Start.TRACEBACKS) >= statuses.count();
    (told || reasons.count() >= statuses.count() ? reasons : statuses)
        .report(Start.REQUEST_ERRORS, into);
  }
}
