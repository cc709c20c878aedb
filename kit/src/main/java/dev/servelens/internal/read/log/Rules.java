package dev.servelens.internal.read.log;

import dev.servelens.internal.read.bench.tools.ConsoleBlocks;
import dev.servelens.internal.read.log.scan.Literals;
import dev.servelens.internal.vocabulary.Engines;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every rule, in the order in which they are tried; the first that reads a line has it. */
final class Rules {

  /**
   * What precedes a user's prompt or a model's answer, which may say anything at all, or a line
   * that prose quotes.
   */
  private static final List<String> QUOTATIONS =
      List.of(
          "Received request ",
          " prompt: ",
          "Generated response ",
          "Generated text",
          ": obj=",
          "\"content\":",
          "'content':",
          "\"prompt\":",
          " prompt=",
          "`");

  /** The commonest line of all, which a busy server prints for each request. */
  private static final String ACCESS =
      "[1;36m(APIServer pid=1)[0;0m INFO:     127.0.0.1:5 - \"POST /v1/chat/completions HTTP/1.1\" 200 OK\n";

  /** The words of the other lines that fill logs. */
  private static final String CHATTER =
      """
      (EngineCore_DP0 pid=1) (Worker_TP0 pid=1) DEBUG "GET /metrics /health /v1/models /generate
      [logger.py:1] Received request chatcmpl-: prompt: params: SamplingParams(temperature=, max_tokens=
      prompt_token_ids: None, lora_request: None. Added request Finished request [async_llm.py:
      [loggers.py:1] Engine 000: Avg prompt throughput: 0.0 tokens/s, Avg generation throughput: 0.0 tokens/s, Running: 0 reqs, Waiting: 0 reqs, GPU KV cache usage: 0.0%, Prefix cache hit rate: 0.0%
      Decode batch, Prefill batch, #running-req: #token: token usage: cuda graph: True, #queue-req:
      slot update_slots: id  0 | task 0 | prompt processing progress, n_tokens = batch.n_tokens = memory_seq_rm
      slot launch_slot_: processing task, sampler chain: slot      release: stop processing: truncated
      srv  log_server_r: done request: all slots are idle slot get_availabl: selected slot by
      [GIN] | 200 | POST     "/api/chat" "/api/generate" time= level=INFO source= msg= [TRT-LLM] [I]
      """;

  static final List<Rule> ALL =
      Stream.of(
              VllmRules.starting(),
              VllmRules.memory(),
              VllmTraffic.rules(),
              VllmChoices.rules(),
              SglangRules.starting(),
              SglangTraffic.rules(),
              OllamaRules.rules(),
              LlamaRules.starting(),
              LlamaRules.loading(),
              LlamaTimings.rules(),
              TrtllmRules.rules(),
              LmdeployRules.rules(),
              TgiRules.rules(),
              RequestErrors.rules(),
              FailureRules.refusals(),
              FailureRules.causes(),
              FailureRules.endings(),
              Traceback.rules(),
              remainder())
          .flatMap(List::stream)
          .toList();

  static final Literals LITERALS =
      new Literals(ALL.stream().map(Rule::literals).toList(), ACCESS.repeat(8) + CHATTER);

  private Rules() {}

  /** Reads a line with the first of the rules at these positions that can. */
  static @Nullable Hit read(String line, BitSet candidates) {
    for (int id = candidates.nextSetBit(0); id >= 0; id = candidates.nextSetBit(id + 1)) {
      Hit hit = ALL.get(id).read(line);
      if (hit != null) {
        return isQuoted(hit) ? null : hit;
      }
    }
    return null;
  }

  /** Reads a line that stands alone. */
  static @Nullable Hit read(String line) {
    BitSet candidates = LITERALS.in(line);
    return candidates.isEmpty() ? null : read(line, candidates);
  }

  private static boolean isQuoted(Hit hit) {
    return hit.followsQuote() && QUOTATIONS.stream().anyMatch(hit::follows);
  }

  /** The short markers are headings of table columns, which stand behind spaces. */
  private static String padded(String marker) {
    return " ".repeat(Math.max(0, Literals.SHORTEST - marker.length())) + marker;
  }

  private static List<Rule> remainder() {
    return List.of(
        Rule.common("ready", "Application startup complete")
            .sample("INFO:     Application startup complete.")
            .then(
                (hit, start) -> {
                  // SGLang's HTTP server is up before its engine has been tried.
                  if (!start.is(Engines.SGLANG)) {
                    start.ready();
                  }
                }),
        Rule.common(
                "console", ConsoleBlocks.MARKERS.stream().map(Rules::padded).toArray(String[]::new))
            .as(Rule.Role.CONSOLE)
            .sample("=========== Serving Benchmark Result ==========="),
        Rule.common(
                "unread",
                "generation throughput",
                "gen throughput",
                "Decode batch",
                "Prefill batch",
                "KV cache size",
                "KV cache memory:",
                "KV Cache is allocated",
                "max_total_num_tokens=",
                "eval time",
                "Model loading took",
                "Load weight end",
                "SpecDecoding metrics",
                "Maximum concurrency for",
                "paged KV cache (")
            .matching(
                "(?:(?:generation|gen) throughput|(?:Decode|Prefill) batch|KV cache (?:size(?! as)|memory:|\\()|is allocated"
                    + "|num_tokens=|eval time|loading took|weight end|metrics|concurrency for)\\D{0,24}+\\d")
            .as(Rule.Role.UNREAD)
            .sample("INFO 03-09 11:20:05 [loggers.py:9] Mean generation throughput is 88 tok/s"));
  }
}
