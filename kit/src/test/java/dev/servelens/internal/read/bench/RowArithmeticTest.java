package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a column holds is told by the other figures of its row. */
class RowArithmeticTest {
  /** Each case is a header, its rows, and what the last run must give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          users,total_input_tokens,total_output_tokens,wall_s,overall_tps # 4,9000,1000,10,1000 # total_tps=1000 output_tps=100
          users,requests,max_tokens,total_tokens,wall_s,tokens_per_sec # 4,10,100,6000,10,600 # total_tps=600 output_tps=-
          users,requests,max_tokens,total_tokens,wall_s,total_tps # 4,10,100,900,10,90 # output_tps=90 output_tokens=900 total_tps=-
          users,avg_output_tokens,avg_latency_s,output_tps # 8,200,5,40 # user_output_tps=40 output_tps=-
          users,avg_output_tokens,avg_latency_s,tok_s # 2,200,5,40 # user_output_tps=40 output_tps=-
          input_len,ttft_ms,tok_s # 4096,2000,2048 # input_tps=2048 output_tps=-
          users,tpot_ms,tok_s # 4,20,1900 # output_tps=- x.tok_s=1900
          users,ttft_ms,throughput # 1,90,61~8,200,350 # output_tps=350
          request_rate,ttft_ms,throughput # 2,90,1.9 # requests_per_s=1.9
          request_rate,ttft_ms,tok_s # 1,90,61~8,200,38 # user_output_tps=38 output_tps=-
          model,qps,ttft_ms # otter,0.5,70~otter,1.5,90 # request_rate=1.5 requests_per_s=-
          users,requests,wall_s,request_rate,ttft_ms # 4,40,17,2.353,70 # request_rate=- requests_per_s=2.353
          users,steady_tps,stream_ttft_ms # 4,310,80 # output_tps=310 ttft_ms=80
          users,output_tps,steady_tps,target_ttft_ms # 4,310,330,80 # output_tps=310 x.steady_tps=330 ttft_ms=-
          users,baseline_tok_s,lookup_tok_s,speedup # 1,50,90,1.8~8,300,420,1.4 # arg.variant=lookup concurrency=8 output_tps=420
          users,output_tps,queue_latency_ms,network_latency_ms # 4,310,3,5 # e2e_ms=- arg.variant=-
          users,throughput_tok_s_median,ttft_ms_p95_median # 1,50,40~8,300,90 # output_tps=300 ttft_ms_p95=90
          users,output_tps,total_time_s_mean,total_time_s_p95 # 4,310,2.5,3 # e2e_ms=2500 e2e_ms_p95=3000 duration_s=-
          n,avg_tps,total_tps # 1,50,49~8,40,310 # concurrency=8 user_output_tps=40 output_tps=310
          users,gen_toks,secs,agg_tok_s # 1,512,10,51.2~8,4096,12,341.3 # output_tokens=4096 duration_s=12 output_len=-
          users,e2e_throughput,decode_throughput # 4,200,215~16,700,760 # output_tps=700 user_output_tps=-
          model,prompt,tokens,time_s,tps # otter,why,200,4,50~otter,how,100,2.5,40 # completed_requests=2 user_output_tps=45 e2e_ms=3250
          model,prompt,tok_s # otter,short,50~otter,long,40 # workload=long output_tps=40
          output_tps,total_duration # 50,4300000000 # duration_s=4.3
          users,max_tokens,req_per_s,itl_ms,tok_s # 64,256,30,15,2100 # output_tps=2100 user_output_tps=-
          users,output_tps,ttft_p50,total_p50,p95_s # 4,310,0.2,3.5,4.5 # e2e_ms_p50=3500 e2e_ms_p95=4500
          input_tokens_target,target_concurrency,n,e2e_tps # 900,4,40,310 # input_len=900 concurrency=4 num_prompts=40 output_tps=310
          prefix_len,ttft_cold_ms,ttft_warm_mean_ms # 2048,530,27 # arg.variant=warm ttft_ms=27
          quant,pp_tps,tg_tps # q4,300,20.5 # output_tps=20.5 user_output_tps=20.5
          request_id,ttft_s,avg_itl_ms,total_sec # 1,0.1,20,2~2,0.3,22,4 # completed_requests=2 e2e_ms=3000
          test,users,tok_s # short,1,50~short,8,41~long,1,48~long,8,36 # workload=long user_output_tps=36
          batch_size,input_len,output_len,total_latency_s,overall_tps # 16,1024,128,2,9216 # total_tps=9216 output_tps=-
          load,achieved_rps,tok_s # 1,0.99,127~4,3.9,500~16,9.1,1165 # request_rate=16 output_tps=1165
          users,avg_ttft_s,avg_total_time,avg_tokens,avg_tps # 4,0.1,4.1,200,48.8 # user_output_tps=48.8 e2e_ms=4100
          users,idx,ttft_ms,total_ms # 1,0,10,900~1,1,20,950~4,0,30,1000~4,1,50,1100 # concurrency=4 completed_requests=2 ttft_ms=40
          request_id,wall_time,output_tokens # 1,20,500~2,24,500 # e2e_ms=22000
          request_id,users,latency_s,output_tokens,wall_time_s # 1,2,2,100,4~2,2,4,100,4 # output_tps=50
          request_id,start_time,latency_s,output_tokens # 1,10.5,2,100~2,12.5,2,100 # output_tps=50 duration_s=4
          request_id,qps,category,latency_s,output_tokens # 1,2,mail,2,90~2,2,code,4,90~3,2,mail,3,90 # request_rate=2 completed_requests=3 arg.category=-
          plan,users,output_tps # P1,4,310~P2,4,420 # output_tps=420 output_tps_p2=-
          users,mean_ttft_ms,p50,p99,output_tps # 4,80,75,190,310 # ttft_ms_p50=75 ttft_ms_p99=190
          users,rps,p50,p95,tok_s # 4,2,1.9,2.6,310 # e2e_ms_p50=1900 e2e_ms_p95=2600
          users,ttft_ms,ttft_95,tok_s # 4,80,150,310 # ttft_ms_p95=150
          users,ttft_s_n,ttft_s_mean,tpot_s_count # 4,21,0.08,21 # ttft_ms=80 tpot_ms=-
          Batch,Input Output Length,Latency,Throughput # 1,500,10,100~4,500,12.5,320 # total_tps=320 e2e_ms=12500 output_len=500
          test,users,E2E (s),tg tok/s,Throughput (tok/s) # pp2000/tg100,1,5,31,411 # total_tps=411
          Batch,Number of GPUs,tok_s # 1x,2,50~4x,2,170 # concurrency=4 gpus=2
          users,Successful,Failed,tok_s # 4,40 (100.0%),0 (0.0%),310 # completed_requests=40 output_tps=310
          users,Success,tok_s # 4,95%,310 # success_rate=0.95
          Target offered req/s,p99 TTFT median (range) ms # 2,61.5 (60.1–62.8) # request_rate=2 ttft_ms_p99=61.5
          users,TTFT mean ± std (ms) # 4,51.5 ± 0.5 # ttft_ms=51.5 ttft_ms_std=0.5
          N,aggregate,per stream # 1,48,48~2,73,37~4,126,33 # concurrency=4 output_tps=126 user_output_tps=33
          Metric,FP8 + MTP,FP4 + MTP # per stream,40,52~aggregate,78,101 # output_tps=101 user_output_tps=52
          board,tg 256,pp 2048 # otter,40,900 # input_len=2048 input_tps=900
          t_send,t_first,t_done,output_tokens # 10.5,10.75,12.5,100~12.5,12.75,14.5,100 # ttft_ms=250 e2e_ms=2000 output_tps=50
          users,tps_per_user,throughput_total_tps # 16,100,700 # output_tps=700 total_tps=-
          users,timeToFirstTokenMs,tokensPerSecond # 4,80,310 # ttft_ms=80
          Runtime,TTFT,Tok/s,Total time # vLLM,0.5s,20,10.5s~SGLang,0.4s,25,8.4s # engine=sglang e2e_ms=8400
          users,TTFT,Tok/s,Total time # 8,0.5s,20,10.5s # duration_s=10.5 e2e_ms=-
          Model,vLLM (tok/s),Otter V2 (tok/s) # a,50,61 # output_tps=61
          Test,pp tok/s,tg tok/s,E2E (s),Throughput (tok/s) # pp1000/tg100,500,50,4,275~pp4000/tg100,500,50,10,410 # total_tps=410 output_tps=50
          Type,Name,Request Count,Failure Count,Average Response Time,Requests/s,95% # POST,/chat,50,2,900,2.5,1200~,Aggregated,50,2,900,2.5,1200 # e2e_ms_p95=1200 completed_requests=48
          Type,Name,Request Count,Failure Count,Average Response Time,Requests/s,95% # POST,/chat,50,0,20,2.5,30~LLM,ttft,50,0,90,2.5,140~,Aggregated,100,0,55,5,130 # ttft_ms=90 requests_per_s=2.5 e2e_ms=-
          users,avg_tps,total_throughput_tps # 8,44,340 # user_output_tps=44 output_tps=340
          prefill_ms,decode_ms_per_token,tok_s # 900,25,40 # arg.prefill_ms=- tpot_ms=25
          users,tok_s,Latency # 64,900,1m 5.5s # e2e_ms=65500
          ttft_s,latency_s,status # 0.1,2,200~0.3,4,200 # completed_requests=2 e2e_ms=3000
          Turn,Context,Total,Gen tok/s # 1,575,4s,50~2,970,6s,40 # completed_requests=2 e2e_ms=5000
          question_id,category,score_std,latency_s,output_tokens # 1,maths,0,2,90~2,maths,0,4,90~3,law,0,3,90 # completed_requests=3
          policy,throughput_rps,p95_latency_ms # fair,2.13,900 # requests_per_s=2.13 e2e_ms_p95=900
          model,avg_tps,avg_latency # otter,5.5,58.5 # e2e_ms=58500
          users,awq_tps,fp8_tps # 8,280,390 # output_tps=390 arg.variant=fp8
          model,tps_c1,tps_c8 # otter,50,340 # output_tps=340 concurrency=8
          model,generated_tokens,elapsed_s # otter,200,4 # output_tps=50
          prompt_id,tok_s # 1,40~2,50 # user_output_tps=45
          モデル,並列数,スループット (tok/s) # otter,8,240 # concurrency=8 output_tps=240
          users,output_tps,max_running_requests # 1,50,1~8,310,8 # max_num_seqs=-
          ttft(ms),other_avg_latency(ms) # 80,24 # e2e_ms=-
          model,users,Result # otter,1,50 tok/s~otter,8,310 tok/s # output_tps=310
          tpot_ms,tok_s,ttft_ms,throughput # 40,25,3000,10 # user_output_tps=25 output_tps=10
          users,N Req,TPOT (ms),Tput User (TPS),Tput Decode (TPS) # 1,8,20,50,50~16,64,25,40,640 # num_prompts=64 user_output_tps=40 output_tps=640
          users,rps,ttft_ms,steady_reqs,steady_phase_s # 4,2.466,70,90,36.5 # completed_requests=90 duration_s=36.5
          users,total_tokens,wall_s,agg_tok_s # 4,770,7,110 # output_tokens=770
          users,output_tps,total_output_tokens,decode_phase_s # 4,110,770,7 # duration_s=-
          users,Latency Total (s),Latency Avg (s),output_tps,total_output_tokens # 4,80,6,110,8800 # e2e_ms=6000 duration_s=80
          ttft_s,wall_s,decode_tok_s,output_tokens # 0.5,4.5,50,201 # e2e_ms=4500
          prompt_tokens,output_tokens,pp_tps,tg_tps,elapsed_s # 9000,200,600,20,25 # e2e_ms=25000
          users,ttft_s,wall_s,decode_tok_s,output_tokens # 4,0.5,4.5,50,201 # e2e_ms=-
          prompt_tokens,output_tokens,wall_s,decode_tps,total_tps # 90,110,2,58,55 # output_tps=55 total_tps=-
          batch_size,total_prompt_tokens,total_output_tokens,avg_latency_s,total_tps # 4,60,400,2,200 # output_tps=200 total_tps=-
          batch_size,output_tokens,avg_latency_s,tok_s # 4,413,2,206.5 # output_tps=- user_output_tps=- x.tok_s=206.5
          request_rate,requests,total_output_tokens,tok_s # 2,100,20000,90000 # output_tps=- x.tok_s=90000
          requests,avg_output_tokens,wall_s,avg_tps_per_request,aggr_tps # 20,100,25,15,300 # output_tps=- x.aggr_tps=300
          users,requests,total_input_tokens,total_output_tokens,mean_e2e_ms,mean_total_tps # 16,100,38000,2000,800,510 # total_tps=-
          users,output_tps,throughput # 8,310.5,310.5 # user_output_tps=-
          request_rate,output_len,output_tps # 3.1417,200,628.34 # request_rate=- requests_per_s=3.1417
          ttft_ms,e2e_ms,tpot_ms,output_tokens # 1000,3000,29.703,101 # tpot_ms=- x.tpot_ms=29.703
          max_tokens,tok_s,p50_ms # 64,12.5,79 # e2e_ms_p50=-
          users,decode_tpot_ms,wall_tps,prefill_ttft_ms # 1,20,46,90 # tpot_ms=20 output_tps=46 ttft_ms=90
          model,mtp_tps,plain_tps # otter,61,40 # arg.variant=plain output_tps=40
          model,ttft_cold_s,ttft_cached_s # otter,1.4,0.3 # arg.variant=cached ttft_ms=300
          users,output_tps,estimated_ttft_ms # 4,310,80 # ttft_ms=-
          output_tps,accept_length # 90,0.8 # spec_accept_length=-
          generated_tokens,baseline_generated_tokens,baseline_wall_s,baseline_tps,lookup_wall_s,lookup_tps,acceptance_rate # 900,800,16,50,10,90,0.6 # arg.variant=lookup output_tokens=900 spec_accept_rate=0.6
          max_input_length,max_output_len,batch_size,latency_s,output_tps # 512,128,1,2,64 # input_len=512 output_len=128
          parallel,input,output,duration (s),output_tps # 1,128,256,4,64~1,512,512,8,64 # input_len=512 output_len=512
          Process Num,TPS (with prefill),TPS (without prefill) # 1,47,50~8,28,30 # concurrency=8 user_output_tps=30 input_tps=-
          partition,users,ttft_ms # gpu_p6,4,80~gpu_p5,4,95 # ttft_ms=95 ttft_ms_p5=-
          experiment,tok_s # decode_scaling,41 # output_tps=41
          token_source,ttft_ms # estimated,80 # ttft_ms=80
          Dataset/Model Type,users,ttft_ms # Text Generation,4,80 # workload=- ttft_ms=80
          users,turn,ttft_p50_ms # 4,1,30~4,2,35~4,rps,2.5 # ttft_ms_p50=35
          model,avg_ttft,min_ttft,output_tps # otter,26,0.4,300 # ttft_ms=26000
          users,completed,avg_latency,avg_ttft,total_time_s # 4,200,1500,1400,6500 # e2e_ms=- ttft_ms=-
          avg_latency,avg_req_per_s,avg_output_tps # 150,0.0066,5.1 # e2e_ms=150000
          decode_tps,prefill_tps,peak_memory_gb # 7,0,0 # input_tps=- vram_gib=-
          request_id,send_ts,latency_s,output_tokens,acceptance_rate # 1,10.5,2,100,0.4~2,12.5,2,100,0.6 # output_tps=50 spec_accept_rate=0.5
          users,ttft_ms,output_head # 4,80,Once upon # arg.output_head=-
          """)
  void aColumnIsWhatItsRowShows(String header, String rows, String expected) {
    List<BenchRun> runs = Read.of("t.csv", header + "\n" + rows.replace('~', '\n') + "\n").runs();
    assertThat(runs).isNotEmpty();
    check(runs.get(runs.size() - 1), expected);
  }

  @Test
  void samplesAtEvenStepsAreNoRuns() {
    Read read = Read.of("t.csv", table("elapsed_s,tokens_per_s", i -> 5 * i + "," + (300 + i)));
    assertThat(read.runs()).isEmpty();
    assertThat(read.problem()).contains("20 rows", "samples");
  }

  @Test
  void evenlySpacedRunsAreStillRuns() {
    String text =
        table(
            "timestamp,users,output_tps",
            i -> (1900000000 + 30 * i) + "," + (i + 1) + "," + (300 + i));
    assertThat(Read.of("t.csv", text).runs()).hasSize(20);
  }

  @Test
  void numberedRequestsAreOneRun() {
    String text = table("shot,latency_s,completion_tokens,output_tps", i -> i + ",2,100,50");
    check(Read.of("t.csv", text).only(), "completed_requests=20 user_output_tps=50 output_tps=-");
  }

  private static String table(String header, IntFunction<String> row) {
    return IntStream.range(0, 20)
        .mapToObj(row)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  @Test
  void aLoadInTheFilesNameTellsOneRequestsSpeedFromAll() {
    check(Read.of("c16.csv", "tok_s,tpot_ms\n40,25\n").only(), "user_output_tps=40 output_tps=-");
  }

  @Test
  void promptsThatAreSentAgainAtEachLoadMakeOneRunALoad() {
    String rows =
        IntStream.range(0, 30)
            .mapToObj(i -> "job_" + i % 10 + "," + (1 << i / 10) + "," + (50 + i) + "\n")
            .collect(Collectors.joining());
    List<BenchRun> runs = Read.of("t.csv", "id,users,ttft_ms\n" + rows).runs();
    assertThat(runs).hasSize(3);
    check(runs.get(2), "concurrency=4 completed_requests=10");
  }

  @Test
  void aSummaryBesideItsRunsAndAHistogramWithinOneAreNoRuns() {
    String json =
        """
   {"trials": [{"users": 4, "output_tps": 300, "server": {
       "wait": {"metric_name": "ttft_seconds", "mean": 0.1}, "gap": {"metric_name": "itl_seconds", "mean": 0.02}}},
     {"users": 4, "output_tps": 310}],
    "load_summary": [{"users": 4, "output_tps_median": 305}]}
   """;
    assertThat(Read.of("t.json", json).runs()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
   users=4~Completed 40 requests in 20.0s~Latency p50/p99: 1.9/2.5 s~Throughput: 310 tok/s # duration_s=20 completed_requests=40 e2e_ms_p99=2500
   Batch size 8~Generated 2000 tokens in 5.0 seconds (400.0 tokens/sec) # concurrency=8 output_tps=400
   users=4 n=40 tput=310 tok/s ttft(p50/p95)=35/41ms # ttft_ms_p95=41 output_tps=310 num_prompts=40
   Users: 4 | Tok/s: 310 | P50: 2.5s | P99: 3.5s # e2e_ms_p99=3500
   users: 1~Prefill. latency: 0.1 s, throughput: 9000 token/s~Decode. latency: 0.02 s, throughput: 50 token/s # input_tps=9000 output_tps=50 e2e_ms=-
   """)
  void aPrintedPhraseHoldsSeveralFigures(String lines, String expected) {
    check(Read.of("t.log", lines.replace('~', '\n') + "\n").only(), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
   t.json # {"ttft_ms": 9, "tok_s": {"batch_1": 50, "batch_8": 310}} # concurrency=8 output_tps=310
   t.json # {"qps_0.1": {"ttft_ms": 50}, "qps_0.3": {"ttft_ms": 70}} # request_rate=0.3 requests_per_s=-
   concurrency_sweep.json # {"2": {"ttft_ms": 50}, "3": {"ttft_ms": 70}} # concurrency=3
   """)
  void keysAndUnitsMayStandApartFromTheirFigures(String name, String json, String expected) {
    List<BenchRun> runs = Read.of(name, json).runs();
    assertThat(runs).hasSize(2);
    check(runs.get(1), expected);
  }

  @Test
  void theMedianBesideItsRepeatsIsNoRun() {
    assertThat(
            Read.of(
                    "t.csv",
                    "Generation speed (tok/s)\nplan,Run 1,Run 2,Run 3,Median\nstock,50,51,53,51\n")
                .runs())
        .hasSize(3);
  }

  @Test
  void locustsHistoryIsSamples() {
    assertThat(
            Read.of(
                    "t.csv",
                    "User Count,Type,Name,Requests/s,Total Average Response Time\n5,,Aggregated,1.5,900\n")
                .runs())
        .isEmpty();
  }

  @Test
  void aTitlesLoadEndsAtTheNextKindOfLoad() {
    String log =
        "Testing model: otter\n== QPS=2 ==\nTTFT: 50 ms\nTPOT: 9 ms\n== 8 users ==\nTTFT: 70 ms\nTPOT: 11 ms\n";
    List<BenchRun> runs = Read.of("t.log", log).runs();
    check(runs.get(0), "model=otter request_rate=2");
    check(runs.get(1), "concurrency=8 request_rate=-");
  }
}
