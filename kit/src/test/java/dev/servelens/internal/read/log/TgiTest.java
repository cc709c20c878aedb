package dev.servelens.internal.read.log;

import java.util.Map;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Start;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.tuple;
class TgiTest {
  static final String START =
      """
      2026-03-09T11:18:02.100200Z  INFO text_generation_launcher: Args {
          model_id: "acme/tiny-7b",
          num_shard: Some(
              2,
          ),
          quantize: Some(
              Awq,
          ),
          max_total_tokens: Some(
              6000,
          ),
          max_batch_size: None,
          master_port: 29500,
          api_key: Some(
              "sesame99",
          ),
      }
      2026-03-09T11:18:03.100200Z  INFO text_generation_launcher: Default `max_batch_prefill_tokens` to 3072
      2026-03-09T11:18:40.100200Z  INFO text_generation_launcher: KV-cache blocks: 7100, size: 16
      2026-03-09T11:18:44.100200Z  INFO text_generation_router_v3: lib.rs:9: Setting max batch total tokens to 112000
      2026-03-09T11:18:45.100200Z  INFO text_generation_router::server: server.rs:9: Connected
      """;

  static final String REQUEST =
      "2026-03-09T11:20:05.100200Z  INFO generate{total_time=\"2.5004s\" validation_time=\"400µs\" queue_time=\"500ms\""
          + " inference_time=\"2s\" time_per_token=\"25ms\"}: text_generation_router::server: server.rs:9: Success\n";

  @Test
  void readsArgumentsThatStandOneToALine() {
    Start start = Logs.only(START);
    assertThat(start.settings().values())
        .isEqualTo(
            Map.of(
                "engine", "tgi",
                "model", "acme/tiny-7b",
                "tp", 2L,
                "quantization", "awq",
                "max_model_len", 6000L,
                "max_num_batched_tokens", 3072L,
                "block_size", 16L));
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(112_000);
    assertThat(start.outcome()).isEqualTo(Start.Outcome.READY);
  }

  @Test
  void readsJsonLines() {
    Start start =
        Logs.only(
            """
            {"level":"INFO","fields":{"message":"Args {\\n    model_id: \\"acme/tiny-7b\\",\\n    num_shard: Some(\\n        4,\\n    ),\\n}"},"target":"text_generation_launcher"}
            {"level":"INFO","message":"Success","target":"text_generation_router::server","span":{"inference_time":"900µs","queue_time":"80ns","time_per_token":"300µs","total_time":"1.5ms"}}
            """);
    assertThat(start.settings().values()).containsEntry("model", "acme/tiny-7b").containsEntry("tp", 4L);
    assertThat(start.requests())
        .extracting(Request::e2eMs, Request::outputTokens)
        .containsExactly(tuple(1.5, 3.0));
  }

  @Test
  void itsTimePerTokenGivesTheCountAndIsNoTpot() {
    String coloured = REQUEST.replace("=\"", "\u001b[0m\u001b[2m=\u001b[0m\"");
    Start start = Logs.only(REQUEST + coloured + REQUEST.replace("Success", "Output: otters"));
    assertThat(start.requests())
        .hasSize(2)
        .extracting(Request::e2eMs, Request::outputTokens, Request::tpotMs)
        .containsOnly(tuple(2500.4, 80.0, Double.NaN));
    assertThat(start.value(Start.QUEUE_SHARE).orElseThrow()).isCloseTo(0.2, within(0.001));
  }

  @Test
  void aShardThatCrashesEndsTheStart() {
    String crash = "2026-03-09T11:21:00.100200Z ERROR text_generation_launcher: Shard 1 crashed\n";
    assertThat(Logs.only(START + crash).outcome()).isEqualTo(Start.Outcome.CRASHED);
    assertThat(Logs.only(START.replace("Connected", "") + crash).outcome())
        .isEqualTo(Start.Outcome.FAILED);
  }
}
