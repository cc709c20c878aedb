package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables as people lay them out. Every one is invented, and is read from each container. */
class LayoutsTest {
  /** Rows are parted by "~" and cells by ","; "<" and "^" stand where a merged cell reaches. */
  private static List<List<String>> rows(String text) {
    return Arrays.stream(text.split("~", -1))
        .map(row -> row.isEmpty() ? List.<String>of() : List.of(row.split(",", -1)))
        .toList();
  }

  /** Each case is a table, how many runs it holds, and what the last must give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      max_num_seqs,Users,Output tok/s~16,2,70.5~^,4,131.5~48,2,72.5~^,4,140.5 # 4 # max_num_seqs=48 concurrency=4 output_tps=140.5
      最大序列数,并发数,输出吞吐量(tok/s)~16,2,70.5~^,4,131.5~48,2,72.5~^,4,140.5 # 4 # max_num_seqs=48 concurrency=4 output_tps=140.5
      Friday~Users,Output tok/s,TTFT (ms),<~^,^,mean,P99~2,70.5,61,90~4,131.5,77,140 # 2 # concurrency=4 output_tps=131.5 ttft_ms=77 ttft_ms_p99=140 arg.variant=-
      周五~并发数,输出吞吐量(tok/s),首token延迟(ms),<~^,^,平均,P99~2,70.5,61,90~4,131.5,77,140 # 2 # concurrency=4 output_tps=131.5 ttft_ms=77 ttft_ms_p99=140
      stock~Users,Output tok/s~2,70.5~4,131.5~~patched~Users,Output tok/s~2,75.5~4,151.5 # 4 # arg.variant=patched concurrency=4 output_tps=151.5
      原版~并发数,输出吞吐量(tok/s)~2,70.5~4,131.5~~新版~并发数,输出吞吐量(tok/s)~2,75.5~4,151.5 # 4 # arg.variant=新版 concurrency=4 output_tps=151.5
      Users,stock,<,patched,<~^,Output tok/s,TTFT (ms),Output tok/s,TTFT (ms)~2,70.5,61,75.5,52~4,131.5,77,151.5,66 # 4 # arg.variant=patched concurrency=4 output_tps=151.5 ttft_ms=66
      并发数,原版,<,新版,<~^,输出吞吐量(tok/s),首字延迟(ms),输出吞吐量(tok/s),首字延迟(ms)~2,70.5,61,75.5,52~4,131.5,77,151.5,66 # 4 # arg.variant=新版 concurrency=4 output_tps=151.5 ttft_ms=66
      Users,Output tok/s,<,TTFT (ms),<~^,stock,patched,stock,patched~2,70.5,75.5,61,52~4,131.5,151.5,77,66 # 4 # arg.variant=patched output_tps=151.5 ttft_ms=66
      Users,stock,<,patched,<~^,TTFT (ms),<,TTFT (ms),<~^,mean,p99,mean,p99~2,61,90,52,81~4,77,140,66,120 # 4 # arg.variant=patched ttft_ms=66 ttft_ms_p99=120
      Users,stock TTFT (ms),patched TTFT (ms),Speedup~2,61.5,52.5,1.17x~4,77.5,66.5,1.16x # 4 # arg.variant=patched concurrency=4 ttft_ms=66.5
      Model,c=2,<,c=4,<~^,Output tok/s,TTFT (ms),Output tok/s,TTFT (ms)~otter,70.5,61,131.5,77 # 2 # model=otter concurrency=4 ttft_ms=77 arg.variant=-
      Output throughput (tok/s)~Users,stock,patched~2,70.5,75.5~4,131.5,151.5 # 4 # arg.variant=patched concurrency=4 output_tps=151.5
      Metric,stock,patched,Change~Output throughput (tok/s),70.5,75.5,+7.1%~TTFT (ms),61,52,-14.8% # 2 # arg.variant=patched output_tps=75.5 ttft_ms=52
      Metric,stock,patched,B-A~Output throughput (tok/s),70.5,75.5,+5.0~TTFT (ms),61,52,-9 # 2 # arg.variant=patched
      Metric,c=2,c=4~Rates,~Output throughput (tok/s),70.5,131.5~Waits,~TTFT (ms),61,77 # 2 # concurrency=4 output_tps=131.5 ttft_ms=77 arg.variant=-
      Metric,p50,p99,count~TTFT (ms),61,90,200 # 1 # ttft_ms_p99=90 ttft_ms=-
      Rate req/s,Output tok/s,TTFT (ms)~0.5,70.5,61~1.5,131.5,77 # 2 # request_rate=1.5 requests_per_s=-
      Users,Req/s,Req/min,TTFT (ms)~2,0.31,18.6,61 # 1 # request_rate=- requests_per_s=0.31
      request_id,Users,ttft_ms,e2e_ms~a,2,61,900~b,2,71,950 # 1 # completed_requests=2 ttft_ms=66
      Users,Output tok/s,,Users,Output tok/s~2,70.5,,2,75.5~4,131.5,,8,151.5 # 4 # concurrency=8 output_tps=151.5 arg.variant=table-2
      test,Users,output_tps~usual,2,70.5~target,4,131.5~peak,8,200.5 # 3 # output_tps=200.5 output_tps_max=-
      config,output_tps,ttft_ms,~big,OOM,OOM,too large~small,70.5,61,~tiny,60.5,51, # 3 # arg.variant=tiny
      max_num_seqs,spec_tokens,Users,output_tps~64,3,8,500.5~,,8,400.5 # 2 # max_num_seqs=- spec_tokens=-
      Concurrency,2,4~Output throughput (tok/s),70.5,131.5 # 2 # concurrency=4 output_tps=131.5
      Metric,avg,p99,Unit~TTFT,61,90,ms~E2E latency,2.5,3.5,s # 1 # ttft_ms=61 ttft_ms_p99=90 e2e_ms_p99=3500
      Statistic,TTFT (ms),TPOT (ms)~mean,61,12.5~p99,90,15.5 # 1 # ttft_ms=61 tpot_ms_p99=15.5
      test,t/s~tg64,41.5~pp256,930.5 # 2 # input_len=256 input_tps=930.5 output_tps=-
      ISL/OSL,Users,Output tok/s,TTFT p50/p99 (ms)~1K/256,4,131.5,61/90 # 1 # input_len=1024 output_len=256 ttft_ms_p50=61 ttft_ms_p99=90
      tp=2~Users,Output tok/s~4,131.5~~tp=4~Users,Output tok/s~4,201.5 # 2 # tp=4 arg.variant=-
      Users,Output tok/s~4,131.5~8,OOM # 2 # concurrency=8 status=failed
      Users,Output tok/s~4,131.5~8,2.5k~Average,1315.5 # 2 # concurrency=8 output_tps=2500
      spec_tokens,Users,Output tok/s~3,4,171.5~,4,131.5 # 2 # spec_tokens=- output_tps=131.5
      request_rate,Users,Output tok/s~3,,171.5~,4,131.5 # 2 # request_rate=- concurrency=4
      """)
  void aLayoutReadsTheSameInEveryContainer(String table, int count, String last) {
    for (Container container : Container.FREE) {
      Read read = container.read(rows(table));
      assertThat(read.runs()).as("%s", container).hasSize(count);
      assertAll(container.name(), () -> check(read.runs().get(count - 1), last));
    }
  }

  @Test
  void aLoneCellAmidATableNamesTheRowsBelowIt() {
    Read read = Read.of("t.csv", "Users,Output tok/s\nstock,\n4,131.5\npatched,\n4,151.5\n");
    check(read.runs().get(1), "arg.variant=patched output_tps=151.5");
  }

  @Test
  void columnsLinedUpWithBlanksMayPrintAUnitApart() {
    Read read =
        Read.of(
            "t.txt",
            """
        Metric            stock    patched    Speedup
        ---------------------------------------------
        Mean TTFT (ms)    61.5     52.5       1.17    x
        Mean TPOT (ms)    12.5     11.5       1.09    x
        """);
    assertThat(read.runs()).hasSize(2);
    check(read.runs().get(1), "arg.variant=patched ttft_ms=52.5 tpot_ms=11.5");
  }

  @Test
  void partsThatAScriptAppendedAreRepeats() {
    String part = "# 2026-03-0%d 10:00\nconcurrency,output_tps\n4,13%1$d.5\n";
    assertThat(
            Read.of("t.csv", part.formatted(1) + part.formatted(2)).runs().stream()
                .map(RunIdentity::of)
                .distinct())
        .hasSize(1);
  }

  @Test
  void aWorklogsRowsAreRepeatsButItsTablesAreNot() {
    String table =
        "\n\n| run | users | output tok/s |\n|---|---|---|\n| run 1 | 4 | 1%d1.5 |\n| run 2 | 4 | 1%1$d3.5 |\n\n";
    Read read =
        Read.of(
            "t.md",
            "# Notes\n\n## tp=2\n\nOld driver"
                + table.formatted(3)
                + "New driver"
                + table.formatted(5));
    assertThat(read.runs().stream().map(RunIdentity::of).distinct()).hasSize(2);
    check(read.runs().get(3), "tp=2 concurrency=4 output_tps=153.5");
    assertThat(read.runs().get(3).settings().value(Setting.VARIANT)).isEqualTo("New driver");
    assertThat(read.all(Measurement.class).get(0).origin()).isEqualTo(new Origin("t.md", 9, 15));
  }

  @Test
  void aColumnOfUnknownUnitIsAskedAboutUnlessTheTextHasGivenIt() {
    String table = "| users | TTFT |\n|---|---|\n| 4 | 45 |\n";
    assertThat(Read.of("t.md", "# Notes\n\n" + table).all(Doubt.class))
        .extracting(Doubt::code)
        .containsExactly("ambiguous_column");
    check(Read.of("t.md", "# Notes\n\n- TTFT 31.5 s\n\n" + table).runs().get(1), "ttft_ms=45000");
  }
}
