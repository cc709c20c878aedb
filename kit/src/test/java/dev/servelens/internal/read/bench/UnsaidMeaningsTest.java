package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.vocabulary.Engines;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a home-made file leaves unsaid is worked out from its layout, or else is a finding. */
class UnsaidMeaningsTest {
  /** Each case is a header, its rows, the one finding if any, and what the last run must give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          users,output_tps,ttft_ms # 4,310,-7.5 # impossible_figure # ttft_ms=- output_tps=310
          users,output_tps,ttft_ms # 4,310,-1 # # ttft_ms=-
          users,output_tps,ttft_ms # 2,200,+3.5~4,310,-7.5 # # ttft_ms=-
          request_id,ttft_ms,latency_ms # 1,50,900~2,-40,700 # impossible_figure # ttft_ms=- e2e_ms=800
          users,completed,output_tps,ttft_ms # 4,40,0,80 # impossible_figure # output_tps=- ttft_ms=80
          users,completed,output_tps,total_tps # 4,40,310,0 # # output_tps=310 total_tps=-
          users,completed,output_tps # 4,0,0 # # status=failed
          users,avg_tok_s,ttft_ms # 8,41.5,120 # assumed_column # output_tps=41.5
          users,decode_tps,ttft_ms # 8,41.5,120 # assumed_column # user_output_tps=41.5
          users,tok_s,ttft_ms # 1,50,40~8,310,120 # # output_tps=310
          users,tok_s,ttft_ms # 1,50,40 # # output_tps=50
          users,output_tps,ttft_ms # 8,310,120 # # output_tps=310
          users,throughput_tok_s,ttft_ms # 8,310,120 # # output_tps=310
          send_ts,ttft_ms,latency_ms # 1900000001.5,50,900~1900000003.5,70,700 # # completed_requests=2 ttft_ms=60 duration_s=2.7
          start,ttft_ms,latency_ms # 0.5,50,900~0.6,70,700~0.7,60,800 # # completed_requests=3 e2e_ms=800
          users,gaps,output_tps,ttft_ms # 4,"[0.1, 0.2]",310,"[50, 70]" # # arg.gaps=- ttft_ms=60
          model,answer_latency_s,output_tokens,tok_s # otter,2.5,101,40.4 # # e2e_ms=2500
          name,compress_tok_s # otter,15000 # assumed_column # output_tps=15000
          pp_size,tg_size,output_tps # 512,128,50 # # pp=- input_len=512 output_len=128
          server,framework,output_tps # rack7,sglang,50 # # engine=sglang
          id,tok_s # bug-1@29,50~bug-2@63,51~bug-3@17,52 # # concurrency=-
          """)
  void aTableIsReadOrDoubted(String header, String rows, @Nullable String finding, String wanted) {
    Read read = Read.of("t.csv", header + "\n" + rows.replace('~', '\n') + "\n");
    check(read.runs().get(read.runs().size() - 1), wanted);
    assertThat(read.all(Doubt.class).stream().map(Doubt::code))
        .containsExactlyElementsOf(finding == null ? List.of() : List.of(finding));
  }

  @Test
  void theStudyFileSettlesAnAssumedRate() {
    Read read =
        Read.of(
            "t.csv", "users,avg_tok_s\n8,41.5\n", Read.rule("avg_tok_s", "user_output_tps", null));
    check(read.only(), "user_output_tps=41.5 output_tps=-");
    assertThat(read.all(Doubt.class)).isEmpty();
  }

  @Test
  void promptsWithTheirAnswersAreOneRunOfTheSizeAboveThem() {
    String text =
        """
        {"model": "otter", "vram_gb": 5.4321, "weights_gib": 4.5, "prompts": [
          {"prompt": "why", "response": "so", "tokens": 200, "time_s": 4, "tps": 50},
          {"prompt": "how", "response": "thus", "tokens": 100, "time_s": 2.5, "tps": 40}]}
        """;
    check(
        Read.of("t.json", text).only(),
        "completed_requests=2 e2e_ms=3250 vram_gib_max=5.4321 weights_gib=4.5");
  }

  @Test
  void aDocumentDescribesOnlyItsOwnRows() {
    String text =
        """
        {"vllm_version": "0.9.1", "model": "otter", "weights_gib": 4.5, "vram_gb": 24, "output_tokens": 64,
         "reference_h100": {"output_tps": 900, "source": "a blog"},
         "results": [{"engine": "vllm", "users": 1, "output_tps": 50},
                     {"engine": "ollama", "model": "heron", "users": 1, "output_tps": 40}]}
        """;
    List<BenchRun> runs = Read.of("t.json", text).runs();
    assertThat(runs).hasSize(2);
    check(runs.get(0), "engine_version=0.9.1 weights_gib=4.5 vram_gib=- output_len=64");
    check(runs.get(1), "engine_version=- weights_gib=- output_len=64");
  }

  @Test
  void aReferenceBesideItsLikeIsARun() {
    String text =
        """
        {"reference": {"users": 4, "output_tps": 300}, "tuned": {"users": 4, "output_tps": 340}}
        """;
    assertThat(Read.of("t.json", text).runs()).hasSize(2);
  }

  @Test
  void eachSweepOfAnObjectGivesItsRuns() {
    String text =
        """
        {"prefill_tps": {"isl_512": 2100, "isl_4096": 1700},
         "output_tps": {"users_1": 50, "users_8": 310}}
        """;
    List<BenchRun> runs = Read.of("t.json", text).runs();
    assertThat(runs).hasSize(4);
    check(runs.get(1), "concurrency=8 output_tps=310 input_tps=-");
    check(runs.get(3), "input_len=4096 input_tps=1700 output_tps=-");
  }

  @Test
  void aSmallRewriteIsAnEngineOfItsOwn() {
    assertThat(Engines.of("Nano-vLLM")).isEqualTo("nano-vllm");
    assertThat(Engines.isKnown("mini-sglang")).isTrue();
    assertThat(Engines.of("vllm-fp8")).isEqualTo(Engines.VLLM);
  }
}
