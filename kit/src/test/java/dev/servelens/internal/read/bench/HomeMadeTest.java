package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static dev.servelens.internal.read.bench.Read.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HomeMadeTest {
  /** Each case is a header, its rows, and what the last row must give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      Users,P99 Time-to-First-Token (s),Output Throughput (tok/s) # 4,0.25,310.5 # concurrency=4 ttft_ms_p99=250 output_tps=310.5
      并发数,平均首Token延迟(ms),吞吐量(tokens/s),成功率 # 4,85.5,310.5,98% # concurrency=4 ttft_ms=85.5 output_tps=310.5 success_rate=0.98 status=partial
      conc,avgTtftMs,TokenGenSpeed_P50(tok/s),Throughput(tok/s) # 4,85,80,310 # ttft_ms=85 user_output_tps_p50=80 output_tps=310
      engine,concurrency,tpot_ms,tok_s,ok,failed # SGLang,4,12.5,310,19,1 # engine=sglang output_tps=310 completed_requests=19 status=partial
      concurrency,ttft_p50,tpot_p50,latency_p50,max_tokens # 4,0.2,0.02,2.2,100 # ttft_ms_p50=200 tpot_ms_p50=20 e2e_ms_p50=2200
      concurrency,Median TTFT,Median TPOT,Output Token Throughput # 64,950,40,1500 # ttft_ms_p50=950 tpot_ms_p50=40
      concurrency,ttft,tpot,e2e,max_tokens # 4,0.9,20,2.9,100 # ttft_ms=900 tpot_ms=20 e2e_ms=2900
      concurrency,mean_latency,requests_per_second,tokens/s # 8,16,0.5,100 # e2e_ms=16000
      concurrency,requests,wall_time,throughput,ttft_ms # 2,20,40,0.5,70 # requests_per_s=0.5 output_tps=-
      concurrency,requests,wall_time,throughput,ttft_ms # 2,20,40,64,70 # requests_per_s=- output_tps=64
      streams,tg_tok_s # 1,50~4,170 # output_tps=170 user_output_tps=-
      streams,tg_tok_s # 1,50~4,44 # user_output_tps=44 output_tps=-
      concurrency,prompt_tokens,completion_tokens,duration_s,tps # 4,8000,4000,10,400 # input_tokens=8000 output_tokens=4000 output_tps=400
      concurrency,prompt_tokens,completion_tokens,duration_s,tps # 4,1024,256,10,400 # input_len=1024 output_len=256 output_tokens=-
      concurrency,total_output_tokens,duration_s,total_tps # 4,4000,10,400 # output_tps=400 total_tps=-
      qps,request_throughput,ttft_ms # 5,4.8,70 # request_rate=5 requests_per_s=4.8
      concurrency,ttft,output_tps,success_rate # 4,85 ms,310.5 ± 2.5,58/60 # ttft_ms=85 output_tps_std=2.5 failed_requests=2
      concurrency,output_tps,ttft_ms # 4,310,80~8,OOM,OOM # concurrency=8 status=failed
      concurrency,output_tps,ttft_ms # 4,310,80~Average,310,80 # concurrency=4
      threads,output_tps,preemptions,notes # 6,310,3,warm day # arg.threads=6 x.preemptions=3 arg.notes=-
      config,concurrency,output_tps # eager,4,300~graphs,4,330 # arg.variant=graphs
      config,concurrency,output_tps # c4-r1,4,300~c4-r2,4,330 # arg.variant=-
      max_concurrency,concurrency,output_tps,gpu_mem_peak_mib,gpu_util # 8,7,310,2048,91 # concurrency=8 vram_gib=2 gpu_util=0.91
      """)
  void evidentColumnsNeedNoMapping(String header, String rows, String expected) {
    Read read = Read.of("t.csv", header + "\n" + rows.replace('~', '\n') + "\n");
    assertThat(read.runs()).isNotEmpty();
    check(read.runs().get(read.runs().size() - 1), expected);
    assertThat(read.all(Doubt.class)).isEmpty();
  }

  @Test
  void anAmbiguousColumnIsSetAsideUntilTheLinesShownAreAdded(@TempDir Path study) {
    Fixtures.write(study, "t.csv", "concurrency,ttft\n4,45\n");
    Read read = Read.of(study.resolve("t.csv"));
    check(read.only(), "ttft_ms=- x.ttft=45");
    Doubt finding = read.all(Doubt.class).get(0);
    assertThat(Words.ENGLISH.text(finding.message())).contains("ttft", "seconds or milliseconds");
    Fixtures.write(study, "servelens.yaml", finding.advice().arguments().get("rule") + "\n");
    check(Fixtures.load(study).runs().get(0), "ttft_ms=45");
  }

  @Test
  void theStudyFileNamesColumnsAndAWrongUnitIsRefused() {
    String table = "lanes,throughput,wait\n4,9.5,0.3\n";
    assertThat(Read.of("t.csv", table).runs()).isEmpty();
    assertThat(Read.of("t.csv", table, rule("lanes", "concurrency", null)).all(Doubt.class))
        .extracting(Doubt::code)
        .containsExactly("ambiguous_column");
    check(
        Read.of(
                "t.csv",
                table,
                rule("throughput", "requests_per_s", "req/min"),
                rule("wait", "ttft_ms_p90", "s"))
            .only(),
        "requests_per_s=0.158333 ttft_ms_p90=300");
    Read wrong =
        Read.of(
            "t.csv", table, rule("throughput", "output_tps", null), rule("wait", "ttft_ms", "GiB"));
    check(wrong.only(), "ttft_ms=-");
    assertThat(wrong.all(Doubt.class))
        .extracting(Doubt::origin)
        .containsExactly(Origin.of("servelens.yaml", 3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Tuesday's sweep\n\nCONCURRENCY;OUTPUT_TPS;TTFT_MS_P99\r\n\r\n4;1.310,5;85,25\r\n",
        "concurrency\toutput_tps\tttft_ms_p99\n4\t1,310.5\t85.25",
        "concurrency,output_tps,TTFT (ms),\n,,mean,p99\n4,1310.5,60,85.25\n",
        "Metric,Value\nConcurrency,4\nOutput throughput (tok/s),1310.5\nP99 TTFT (ms),85.25\n",
        "concurrency,output_tps,ttft_ms_p99\n4,1310.5,85.25\n\nbox,price,watts\n7,900,300\n",
        "concurrency,output_tps,ttft_ms_p99\n4,1310.5,85.25\n8,20",
        "concurrency,output_tps,ttft_ms_p99\n4,1310.5,85.25\n8,2,100.5,99\n"
      })
  void aTableReadsTheSameHoweverItIsLaidOut(String text) {
    check(Read.of("t.csv", text).only(), "concurrency=4 output_tps=1310.5 ttft_ms_p99=85.25");
  }

  @Test
  void aNumberThatReadsTwoWaysIsNamed() {
    Read read = Read.of("t.csv", "concurrency;output_tps;ttft_ms\n4;1,310;85\n");
    check(read.only(), "output_tps=- ttft_ms=85");
    assertThat(read.problem()).contains("t.csv:2", "1,310");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'config': {'model': 'otter'}, 'results': [{'concurrency': 4, 'output_tps': 310, 'ttft': {'unit_free': 1, 'p99_ms': 85}}]}",
        "{'model': 'otter', 'slo': {'ttft_p99_ms': 500}, 'by_concurrency': {'4': {'output_tps': 310, 'p99_ttft_ms': 85}}}",
        "{'model': 'otter', 'concurrency': 4, 'summary': {'output_tps': 310, 'latency': {'ttft_p99_s': 0.085}}, 'samples': [{'ttft_ms': 3}, {'ttft_ms': 9}]}",
        "{'eager': {'model_id': 'otter', 'max_concurrency': 4, 'completed': 9, 'output_throughput': 310, 'p99_ttft_ms': 85}}"
      })
  void rowsAreFoundInAnyNesting(String json) {
    check(
        Read.of("t.json", json.replace('\'', '"')).only(),
        "model=otter concurrency=4 output_tps=310 ttft_ms_p99=85");
  }

  @Test
  void aSpeedsSlowTailIsRankedFromBelow() {
    check(
        Read.of(
                "t.json",
                """
        {"concurrency": 10, "total_time": 20.0, "total_output_tokens": 6000, "tokens_per_second": {"average": 31, "p50": 31, "p95": 27}}""")
            .only(),
        "output_tps=300 user_output_tps=31 user_output_tps_p5=27");
  }

  @Test
  void rowsOfSingleRequestsMakeOneRunForEachSetting() {
    Read read =
        Read.of(
            "t.csv",
            """
        request_id,concurrency,prompt,ttft_s,latency_s,completion_tokens,success
        a,2,my private question,0.1,1.1,101,true
        b,2,another,0.3,1.3,101,true
        c,2,third,0,0,0,false
        d,4,fourth,0.5,2.5,101,true
        """);
    assertThat(read.runs()).hasSize(2);
    check(
        read.runs().get(0),
        "concurrency=2 completed_requests=2 failed_requests=1 ttft_ms=200 tpot_ms=10 output_tokens=202");
    assertThat(read.facts().toString()).doesNotContain("private");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,price,latency\nrouter,90,3\n",
        "concurrency,max_num_seqs\n4,64\n",
        "epoch,loss,throughput\n1,0.4,900\n"
      })
  void otherTablesAreNotResults(String text) {
    assertThat(Read.of("t.csv", text).file().status()).isEqualTo(InputFile.Status.SKIPPED);
  }

  @Test
  void colourCodesZerosAndFullWidthDigitsChangeNothing() {
    check(
        Read.of("t.csv", "model,concurrency,output_tps\n\u001b[32motter\u001b[0m\0,4,３１０．５\n")
            .only(),
        "model=otter output_tps=310.5");
  }
}
