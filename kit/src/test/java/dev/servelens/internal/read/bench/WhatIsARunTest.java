package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Doubt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which objects, columns and rows of a script's output make a run. */
class WhatIsARunTest {
  /** Each case is a document, how many runs it holds, and what the last must give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          {'first_tries': [{'ttft_ms': 300}, {'ttft_ms': 500}], 'later_tries': [{'ttft_ms': 30}, {'ttft_ms': 50}], 'first_digest': {'ttft_ms_mean': 400}, 'later_digest': {'ttft_ms_mean': 40}} # 2 # ttft_ms=40
          {'first_tries': [{'ttft_ms': 300}, {'ttft_ms': 500}], 'stock': {'ttft_ms_mean': 90}, 'tuned': {'ttft_ms_mean': 40}} # 4 # ttft_ms=500
          {'tries': [{'stock': {'ttft_ms': 90}, 'wren': {'ttft_ms': 60}}, {'stock': {'ttft_ms': 92}, 'wren': {'ttft_ms': 64}}], 'summary': {'stock_ttft_ms_median': 91, 'wren_ttft_ms_median': 62}} # 4 # arg.variant=wren ttft_ms=64
          {'probes': [{'users': 1, 'ttft_ms': 31.5}, {'users': 2, 'ttft_ms': 44.5}], 'dump': {'probes': [{'users': 1, 'ttft_ms': 31.5}, {'users': 2, 'ttft_ms': 44.5}]}, 'more': [{'users': 4, 'ttft_ms': 71.5, 'lanes': 2, 'mode': 'x'}]} # 3 # ttft_ms=71.5
          {'idle': {'mean_ms': 300, 'p95_ms': 400, 'throughput_rps': 3.1}, 'busy': {'mean_ms': 900, 'p95_ms': 1400, 'throughput_rps': 8.7}} # 2 # e2e_ms_p95=1400 requests_per_s=8.7
          {'levels': [{'users': 4, 'ttft_ms': 70}], 'snapshots': [{'batch': 1, 'latency_p50_ms': 90}, {'batch': 2, 'latency_p50_ms': 95}]} # 1 # ttft_ms=70
          [{'example_id': 'a', 'meta': {'subject': 'law'}, 'ttft_ms': 30}, {'example_id': 'b', 'meta': {'subject': 'art'}, 'ttft_ms': 50}] # 1 # ttft_ms=40
          {'ceiling': 4, 'history': [{'users': 2, 'output_tps': 90}, {'users': 4, 'output_tps': 170}]} # 2 # concurrency=4 output_tps=170
          {'output_tps': 170, 'history': [{'output_tps': 90}, {'output_tps': 120}]} # 1 # output_tps=170
          {'probe': {'model': 'otter', 'tokens_out/sec': 20, 'latency_s': 4, 'output_tokens': 80}} # 1 # model=otter output_tps=20 e2e_ms=4000 output_len=80
          {'ref_tok_s': 20, 'ref_kv_cache_mib': 512, 'packed_tok_s': 25, 'packed_kv_cache_mib': 256, 'wall_s': 70} # 2 # arg.variant=packed output_tps=25 kv_cache_gib=0.25
          {'cold_ttft_ms': 900, 'warm_ttft_ms': 70, 'dump_latency_ms': 12, 'fetch_latency_ms': 4} # 2 # arg.variant=warm ttft_ms=70 e2e_ms=-
          {'stock_tok_s': 20, 'tuned_tok_s': 25, 'how_tok_s': 'by stopwatch'} # 2 # arg.variant=tuned output_tps=25
          {'baseline': {'tok_s': 20.5}, 'tries': [{'k': 2, 'tok_s': 31.5, 'acceptance_rate': 0.5}, {'k': 4, 'tok_s': 36.5, 'acceptance_rate': 0.4}]} # 3 # arg.k=4 output_tps=36.5
          {'baseline_tps': 20.5, 'tries': [{'lanes': 2, 'tok_s': 31.5}, {'lanes': 4, 'tok_s': 36.5}]} # 2 # arg.lanes=4 output_tps=36.5
          {'avg_tps': 34, 'tries': [{'method': 'otter', 'tok_s': 31.5}, {'method': 'wren', 'tok_s': 36.5}]} # 2 # output_tps=36.5
          {'avg_tps': 34, 'tries': [{'trial': 1, 'tok_s': 31.5}, {'trial': 2, 'tok_s': 36.5}]} # 1 # output_tps=34
          {'levels': [{'users': 2, 'output_tps': 91.3, 'ttft_ms': 40}, {'users': 4, 'output_tps': 170.6, 'ttft_ms': 55}], 'knee': {'users': 4, 'output_tps': 170.6}} # 2 # ttft_ms=55
          {'levels': [{'users': 2, 'output_tps': 91.3, 'ttft_ms': 40}, {'users': 4, 'output_tps': 170.6, 'ttft_ms': 55}], 'burst': {'users': 8, 'output_tps': 170.6}} # 3 # concurrency=8
          {'cells': [{'users': 2, 'tps_mean': 50, 'laps': [{'users': 2, 'tps': 49.5}, {'users': 2, 'tps': 52.5}]}], 'every_lap': [{'users': 2, 'tps': 49.5}, {'users': 2, 'tps': 52.5}]} # 1 # concurrency=2
          {'cells': [{'users': 1, 'tps': 49.5, 'laps': [{'tps': 49.5}, {'tps': 48.5}, {'tps': 52.5}]}], 'long': [{'input_len': 4096, 'ttft_ms': 900, 'tpot_ms': 21}]} # 2 # ttft_ms=900
          {'ours': {'tok_s': 31.5, 'ttft_ms': 80}, 'compared_to_baselines': {'heron_tok_s': 9, 'finch_tok_s': 12}} # 1 # output_tps=31.5
          {'prefill_512': {'tok_s': 910.5}, 'prefill_2048': {'tok_s': 805.5}} # 2 # input_len=2048 input_tps=805.5 output_tps=-
          [{'name': 'otter', 'step': 'decode', 'tok_s': 31.5}, {'name': 'wren', 'step': 'prefill', 'tok_s': 805.5}] # 2 # input_tps=805.5 output_tps=-
          {'64': {'prompt': 'x', 'output': 'y', 'generated_tokens': 64, 'latency_s': 2}, '128': {'prompt': 'x', 'output': 'y', 'generated_tokens': 128, 'latency_s': 4}} # 2 # output_len=128 e2e_ms=4000
          {'ttft_ms': {'stock_median': 90, 'wren_median': 60, 'p_value': 0.2}, 'tpot_ms': {'stock_median': 20, 'wren_median': 18, 'p_value': 0.4}} # 2 # ttft_ms_p50=60 tpot_ms_p50=18 ttft_ms=-
          {'speed_stats': {'tokens_per_second': 31.5, 'mean_tokens_generated': 40, 'total_runs': 6}} # 1 # output_tps=31.5 total_tps=-
          {'config': {'skip_warmup': true}, 'levels': [{'users': 2, 'ttft_ms': 40}]} # 1 # ttft_ms=40
          {'ttft_ms': 40, 'rerank_model': {'model_id': 'otter'}, 'output_tokens': {'count': 24, 'mean': 77.5}} # 1 # model=- output_len=-
          {'cold_ttft_ms': 900, 'warm_ttft_ms': 70, 'ttft_saved_ms': 830} # 2 # arg.variant=warm ttft_ms=70
          {'prompt_tokens': 30, 'output_tokens': 20, 'eval_ms': 500, 'total_eval_tokens_per_s': 100} # 1 # total_tps=100
          {'tok_s': 31.5, 'runtime_s': {'min': 2, 'mean': 3, 'max': 5}} # 1 # e2e_ms_max=5000 duration_s_max=-
          {'prompt_tokens': 30, 'ttft_ms': 80, 'tok_s_after_first': 31.5} # 1 # user_output_tps=31.5
          """)
  void runsAreToldFromTheirParts(String json, int runs, String last) {
    Read read = Read.of("t.json", json.replace('\'', '"'));
    assertThat(read.runs()).hasSize(runs);
    check(read.runs().get(runs - 1), last);
  }

  @Test
  void aFewPromptsSentAgainAndAgainAreOneRun() {
    Read read = table("prompt_id,iteration,ttft_ms", 12, i -> i / 6 + "," + i % 6 + ",4" + i % 2);
    check(read.only(), "completed_requests=12 ttft_ms=40.5");
  }

  @Test
  void whetherAnAnswerWasRightDoesNotPartItsRun() {
    Read read = table("request_id,correct,ttft_ms", 20, i -> i + "," + (i < 15 ? 1 : 0) + ",40");
    check(read.only(), "completed_requests=20 arg.correct=-");
  }

  @Test
  void oddNumbersOfSingleRequestsWereCounted() {
    Read read =
        table("request_id,frames,ttft_ms", 20, i -> i + "," + (i < 17 ? 93 : 77 + i) + ",40");
    check(read.only(), "completed_requests=20 arg.frames=-");
  }

  @Test
  void oddNumbersOfBlocksOfRequestsWereSet() {
    Read read = table("request_id,lanes,ttft_ms", 20, i -> i + "," + (i < 8 ? 3 : 7) + ",40");
    assertThat(read.runs()).hasSize(2);
  }

  @Test
  void promptsThatWereCutToAboutOneLengthAreOneRun() {
    Read read =
        table(
            "prompt,prediction,input_len,ttft_ms",
            20,
            i ->
                "tell me all about the river %d,it runs down to the sea %d,%d,40"
                    .formatted(i, i, i < 17 ? 1031 : 900 + i));
    check(read.only(), "completed_requests=20");
  }

  @Test
  void aCallThatAsksForNoAnswerIsNoRequest() {
    Read read =
        table(
            "request_id,method,latency_s,output_tokens",
            4,
            i -> i + (i == 0 ? ",GET,0.01," : ",POST,2.5,100"));
    check(read.only(), "completed_requests=3 e2e_ms=2500");
  }

  @Test
  void aStrayFigureBesideTheResultsIsLeftOutUntilTheStudyFileNamesItARun() {
    String json =
        """
        {"heron_baseline": {"decode_tok_s": 20.5},
         "levels": [{"users": 1, "tps": 31.5}, {"users": 2, "tps": 58.5}]}""";
    Read read = Read.of("t.json", json);
    assertThat(read.runs()).hasSize(2);
    assertThat(read.all(Doubt.class)).extracting(Doubt::code).containsExactly("ambiguous_run");

    Read named = Read.of("t.json", json, Read.rule("heron_baseline", "label", null));
    assertThat(named.runs()).hasSize(3);
    Read ignored = Read.of("t.json", json, Read.rule("heron_baseline", "ignore", null));
    assertThat(ignored.runs()).hasSize(2);
    assertThat(named.all(Doubt.class)).isEmpty();
    assertThat(ignored.all(Doubt.class)).isEmpty();
  }

  @Test
  void runsOfManyKindsAreSaidToBeAGuess() {
    String json =
        """
        {"loads": [{"users": 2, "output_tps": 91}], "depths": [{"depth": 512, "ttft_ms": 70}],
         "digest": [{"model": "otter", "tpot_ms": 12}]}""";
    assertThat(Read.of("t.json", json).all(Doubt.class))
        .extracting(Doubt::code)
        .containsExactly("assumed_runs");
    Read settled = Read.of("t.json", json, Read.rule("digest", "ignore", null));
    assertThat(settled.runs()).hasSize(2);
    assertThat(settled.all(Doubt.class)).isEmpty();
  }

  @Test
  void whatACalculationAssumesWasNotMeasured() {
    String json = "{\"assumptions\": {\"output_tokens\": 300, \"tok_s\": 40}, \"usd\": 3}";
    assertThat(Read.of("t.json", json).runs()).isEmpty();
  }

  @Test
  void aSetOfNamedQuestionsIsOneRunForEachModel() {
    Read read =
        table(
            "model,task,shelf,latency_s,response,output_tokens",
            18,
            i ->
                "%s,ask_%c,s%c,%d,word %d,9"
                    .formatted(
                        i < 9 ? "otter" : "wren", 'a' + i % 9, 'a' + i % 9 / 3, 1 + i / 9, i));
    assertThat(read.runs()).hasSize(2);
    check(read.runs().get(1), "model=wren completed_requests=9 e2e_ms=2000 workload=-");
  }

  @Test
  void whatFollowsFromAQuestionsNumberPartsNoRuns() {
    Read read =
        table(
            "idx,shelf,dataset,model,ttft_ms",
            32,
            i ->
                "%d,s%d,d%d,%s,40"
                    .formatted(i % 16, i % 16 / 8, i % 16 / 2, i < 16 ? "otter" : "wren"));
    assertThat(read.runs()).hasSize(2);
  }

  @Test
  void stepsOfASweepAreNoQuestions() {
    Read read = table("task,ttft_ms,response", 9, i -> "len_%d,4%d,word %d".formatted(i, i, i));
    assertThat(read.runs()).hasSize(9);
  }

  @ParameterizedTest
  @CsvSource({"aabacaabaacabaaabaca, 1", "abababababababababa, 2"})
  void wordsThatNoPlanWouldDealOutPartNoRuns(String moods, int runs) {
    Read read =
        table(
            "raw_response,mood,latency_s,output_tokens",
            moods.length(),
            i -> "it is the word at place %d,m%c,1.5,9".formatted(i, moods.charAt(i)));
    assertThat(read.runs()).hasSize(runs);
  }

  @Test
  void aRequestHasAMeanOfItsOwnSteps() {
    Read read = table("request_id,ttft_ms,mean_acceptance_length", 4, i -> i + ",40,2.5");
    check(read.only(), "completed_requests=4 spec_accept_length=2.5");
  }

  @Test
  void theTargetOfADraftModelIsARunAndATargetToMeetIsNone() {
    Read read =
        Read.of("t.csv", "name,output_tps\nwith draft,91.37\ntarget only,62.18\ntarget,120\n");
    assertThat(read.runs()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          model,test_ok,output_tps|otter,0,31.5 # completed_requests=- status=ok
          model,ttft_ms,S|otter,40,1.62 # duration_s=-
          model,ttft_ms,precision|otter,40,0.75 # quantization=-
          requests,duration,rate,throughput|80,8000000000,10,3.1 # output_tps=-
          requests,success,ttft_ms|50,1,40 # completed_requests=- failed_requests=-
          model,tok_per_sec,latency_ms|otter,25,40 # output_tps=25 e2e_ms=-
          model,published_decode_tps,own_decode_tps|otter,80,31.5 # user_output_tps=31.5
          model,output_tps,acceptance|otter,31.5,0.02|wren,44.5,3.8 # spec_accept_rate=-
          """)
  void aNameThatNothingBearsOutGivesNoFigure(String csv, String first) {
    check(Read.of("t.csv", csv.replace('|', '\n') + "\n").runs().get(0), first);
  }

  private static Read table(String header, int rows, IntFunction<String> row) {
    return Read.of(
        "t.csv",
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", header + "\n", "\n")));
  }
}
